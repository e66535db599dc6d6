// A phone shows a part of the board. This keeps the squad that matters in the middle of it.

export function centreBoard() {
  const viewport = document.getElementById("grid-viewport");
  const key = viewport?.dataset.centre;
  const counter = key && viewport.querySelector(`[data-squad="${CSS.escape(key)}"]`);
  if (!counter) return;
  const [frame, piece] = [viewport, counter].map((element) => element.getBoundingClientRect());
  viewport.scrollBy({
    left: piece.x + piece.width / 2 - frame.x - frame.width / 2,
    top: piece.y + piece.height / 2 - frame.y - frame.height / 2,
  });
}

document.addEventListener("change", ({ target }) => target.id === "grid-zoom" && centreBoard());
// A stylesheet in the page's body may come after this script.
addEventListener("load", centreBoard);
centreBoard();
