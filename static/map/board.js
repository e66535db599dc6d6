// A map in play comes without its board: the land is the same in every view, so the browser
// keeps it as a file. This lays it under the drawing, and gives realms and fog their shapes.
const RETRY_MS = 4000;
const PATIENCE_MS = 60_000;

// The last board, whose layers move into each drawing that replaces the first.
let kept = {};
const laying = new WeakMap();

/** Resolves once the drawing is whole. `onTrouble` is told whenever the board fails to come. */
export function layBoard(drawing, onTrouble) {
  if (!laying.has(drawing)) laying.set(drawing, keepTrying(drawing, onTrouble));
  return laying.get(drawing);
}

async function keepTrying(drawing, onTrouble) {
  const url = drawing.dataset.board;
  while (drawing.isConnected && drawing.dataset.board) {
    if (kept.url !== url) kept = { url, board: fetchBoard(url) };
    try {
      lay(await kept.board, drawing);
    } catch (error) {
      kept = {};
      onTrouble();
      if (error.cause === 404) return; // The map has been redrawn, and this view of it is old.
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function fetchBoard(url) {
  const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout?.(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText, { cause: response.status });
  const file = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  if (!file.querySelector(".map-land")) throw new Error("This is not a board.");
  const data = (selector) => [...file.querySelectorAll(selector)].map((path) => path.getAttribute("d"));
  return {
    layers: new Map([...file.documentElement.children].map((layer) => [layer.dataset.layer, layer])),
    // As `Board.pieces` on the server.
    pieces: [...data(".map-land path"), ...(data("#map-coast, #map-borders").join("").match(/M[^M]*/g) ?? [])],
  };
}

function lay({ layers, pieces }, drawing) {
  if (!drawing.isConnected) return;
  for (const path of drawing.querySelectorAll("[data-pieces]")) {
    const numbers = path.dataset.pieces.match(/\d+/g) ?? [];
    path.setAttribute("d", numbers.map((number) => pieces[number]).join(""));
  }
  for (const gap of drawing.querySelectorAll("[data-layer]")) gap.replaceWith(layers.get(gap.dataset.layer));
  delete drawing.dataset.board;
}
