// Taps on the board. Each has a twin among the links and fields beside it, for a keyboard.
import { centreBoard } from "./closeup.js";
import { show } from "./follow.js";
import "./soldiers.js";

const all = (selector) => [...document.querySelectorAll(selector)];
let painting = Promise.resolve();

function columnName(x) {
  return (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
}

function cellAt(drawing, { clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
  const size = Number(drawing.dataset.cellSize);
  const [x, y] = [point.x, point.y].map((length) => Math.floor(length / size));
  const { width, height, x: frame } = drawing.viewBox.baseVal;
  const isInside = x >= 0 && y >= 0 && point.x < width + 2 * frame && point.y < height + 2 * frame;
  return isInside ? `${columnName(x)}${y + 1}` : null;
}

async function choose(squad, { fromList = false } = {}) {
  await show(squad ? `?${new URLSearchParams({ squad })}` : location.pathname);
  if (squad) centreBoard();
  const sheet = document.getElementById("sheet");
  sheet?.focus({ preventScroll: true });
  (fromList ? sheet : sheet?.querySelector("header"))?.scrollIntoView({ block: fromList ? "start" : "nearest" });
}

// Another tap on the same cell takes the next action that aims at it.
function aim(cell) {
  const deeds = all(`[data-aim="${cell}"]`);
  deeds[(deeds.findIndex((deed) => deed.checked) + 1) % deeds.length]?.click();
  return deeds.length > 0;
}

function markAim() {
  const { aim: cell, told = "" } = document.querySelector("[data-aim]:checked")?.dataset ?? {};
  document.getElementById("aimed")?.replaceChildren(told);
  for (const target of all("[data-target]")) {
    target.classList.toggle("is-aimed", target.dataset.target === cell);
  }
}

function fillIn(cell) {
  const input = document.querySelector("input[data-cell]");
  input.value = cell;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function paint(cell, squad) {
  const form = document.getElementById("palette");
  fillIn(cell);
  const values = Object.fromEntries(new FormData(form));
  const entry = values.tool === "squad" && all("[data-edit]").find((a) => a.dataset.edit === squad);
  if (entry) return entry.click();
  // In turn, so that no quick tap is dropped.
  const send = () => htmx.ajax("POST", form.getAttribute("hx-post"), { source: form, values, swap: "none" });
  painting = painting.then(send, send);
}

function isFriend(squad) {
  const chosen = document.querySelector("[aria-current] [data-side]")?.dataset.side;
  return all("[data-side]").some(({ dataset }) => dataset.choose === squad && dataset.side === chosen);
}

function tapBoard(drawing, event) {
  const cell = cellAt(drawing, event);
  const squad = event.target.closest("[data-squad]")?.dataset.squad;
  if (!cell) return;
  if (drawing.closest("[data-editor]")) return paint(cell, squad);
  if (drawing.closest("[data-picker]")) return fillIn(cell);
  if (!drawing.closest("[data-board]")) return;
  // On the console an aim may be saved at once, so a tap on a friend only opens his sheet.
  if (drawing.closest("[data-console]") && isFriend(squad)) return choose(squad);
  if (aim(cell)) return;
  if (squad) choose(squad);
  else if (!document.querySelector("[data-order]")) offerReinforcements(cell);
}

function offerReinforcements(cell) {
  const panel = document.getElementById("reinforcements");
  if (!panel) return;
  panel.open = true;
  fillIn(cell);
  panel.scrollIntoView({ block: "nearest" });
}

// On the console a tapped action is the whole order, unless it replaces somebody else's.
// Arrow keys pass over actions, so they wait for Save.
document.addEventListener("change", ({ target }) => {
  const isTapped = target.matches("[data-console] [data-at-once] [name=deed]:not(:focus-visible)");
  if (isTapped) target.form.requestSubmit();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const drawing = target.closest(".grid-drawing");
  if (drawing) return tapBoard(drawing, event);
  if (target.closest("[data-full-screen]")) return document.documentElement.requestFullscreen?.();
  const link = target.closest("[data-choose], [data-key]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.dataset.key) show(link.href);
  else choose(link.dataset.choose, { fromList: true });
});

// A saved order closes its sheet, and leads back to the board and the list for the next one.
document.addEventListener("grid:saved", async (event) => {
  event.target.closest("#reinforcements")?.removeAttribute("open");
  if (!event.target.matches("[data-order]")) return;
  event.preventDefault();
  const { id } = document.querySelector("[aria-current] [data-choose]") ?? {};
  await show(location.pathname);
  centreBoard();
  document.getElementById(id)?.focus({ preventScroll: true });
  document.getElementById("grid-viewport").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", ({ key, altKey }) => {
  if (!altKey) all("[data-key]").find((link) => link.dataset.key === key)?.click();
});

for (const type of ["change", "grid:shown", "htmx:afterSettle"]) document.addEventListener(type, markAim);
markAim();
