// The map editor: turns taps into requests, one at a time and in order.
import { focusOn, highlight } from "../map/map.js";

const REDRAW_AFTER_MS = 350;
const root = document.querySelector("[data-editor]");
const tools = root.querySelector("#tools");
const panel = root.querySelector("#province");
const index = root.querySelector("#index");
const sheet = root.querySelector(".map-sheet");
const viewport = root.querySelector(".map-viewport");

let queue = Promise.resolve();
let redrawTimer;
let isDrawing = false;
let isOvertaken = false;
// The province that the Borders or the Move tool has picked up.
let held;

const tool = () => tools.elements.tool.value;
const chosen = () => panel.querySelector("[data-chosen]")?.dataset.chosen;
const neighbours = () => [...panel.querySelectorAll("[data-neighbour]")].map((b) => b.dataset.neighbour);

// A failed request has already raised its toast, and must not hold up the next.
function inTurn(request) {
  queue = queue.then(request).catch(() => {});
}

const unsaved = () => panel.querySelector("[data-unsaved]");
const load = (key) => htmx.ajax("GET", root.dataset.provinceUrl, { source: panel, target: panel, values: { key } });

// What was typed is saved before anything replaces it. If it is refused, it stays and `then` is dropped.
function afterSaving(then) {
  inTurn(async () => {
    const form = unsaved();
    if (form) await htmx.ajax("POST", form.getAttribute("hx-post"), { source: form, target: panel });
    if (unsaved()) panel.scrollIntoView({ block: "nearest" });
    else await then?.();
  });
}

function select(key) {
  afterSaving(() => load(key));
}

// `more` is called when the request's turn comes, so it sees the answers to earlier taps.
function tap(values, more = () => ({})) {
  const brush = Object.fromEntries(new FormData(tools));
  afterSaving(() => {
    const all = { ...brush, ...values, ...more() };
    return htmx.ajax("POST", root.dataset.tap, { source: panel, target: panel, values: all });
  });
}

// A large map is slow to draw, so taps do not wait for it. A drawing that they overtake is dropped.
function redrawSoon() {
  clearTimeout(redrawTimer);
  redrawTimer = setTimeout(() => inTurn(redraw), REDRAW_AFTER_MS);
}

function redraw() {
  if (isDrawing) return redrawSoon();
  [isDrawing, isOvertaken] = [true, false];
  const finish = () => (isDrawing = false);
  htmx.ajax("GET", root.dataset.drawing, { source: sheet, target: sheet }).then(finish, finish);
}

function hold(key) {
  held = key;
  select(key ?? "");
}

function toggleBorder(other) {
  if (!held || held === other) return hold(held ? undefined : other);
  tap({ key: held, other }, () => ({ joined: !neighbours().includes(other) }));
}

// The new colour shows at once; trees and hills follow with the whole drawing.
function paintTerrain(key) {
  const land = root.querySelector(`.map-land [data-province="${CSS.escape(key)}"]`);
  land.setAttribute("fill", tools.querySelector("[name=terrain]:checked").dataset.tint);
  tap({ key });
  redrawSoon();
}

const ON_PROVINCE = { select, place: select, border: toggleBorder, terrain: paintTerrain, move: hold };

function use(key) {
  (ON_PROVINCE[tool()] ?? (() => tap({ key })))(key);
}

function pointAt({ clientX, clientY }) {
  const drawing = root.querySelector(".map-drawing");
  const [box, size] = [drawing.getBoundingClientRect(), drawing.viewBox.baseVal];
  const zoom = Math.min(box.width / size.width, box.height / size.height);
  return {
    x: Math.round(size.width / 2 + (clientX - box.left - box.width / 2) / zoom),
    y: Math.round(size.height / 2 + (clientY - box.top - box.height / 2) / zoom),
  };
}

function useAt(spot) {
  if (tool() === "place") return tap(pointAt(spot));
  const key = held ?? chosen();
  held = undefined;
  if (key) tap({ key, ...pointAt(spot) });
}

function showChoice() {
  index.value = chosen() ?? "";
  highlight({ province: chosen(), targets: tool() === "border" && held ? neighbours() : [] });
}

function showTool() {
  for (const part of tools.querySelectorAll("[data-for]")) part.hidden = part.dataset.for !== tool();
  held = ["border", "move"].includes(tool()) ? chosen() : undefined;
  showChoice();
}

root.addEventListener("map:tap", (event) => {
  const { spot, province } = event.detail;
  if (!(tool() === "place" ? !province : tool() === "move" && held)) return;
  event.preventDefault();
  useAt(spot);
});
root.addEventListener("map:province", ({ detail }) => use(detail.key));
root.addEventListener("htmx:beforeSend", ({ detail }) => {
  isOvertaken ||= detail.requestConfig.verb === "post";
});
sheet.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isOvertaken) return;
  detail.shouldSwap = false;
  redrawSoon();
});
root.addEventListener("editor:outdated", redrawSoon);
root.addEventListener("htmx:afterSettle", showChoice);
tools.addEventListener("change", ({ target }) => target.name === "tool" && showTool());
tools.addEventListener("submit", (event) => event.preventDefault());

panel.addEventListener("input", ({ target }) => target.form.toggleAttribute("data-unsaved", true));
panel.addEventListener("submit", (event) => {
  event.preventDefault();
  event.target.toggleAttribute("data-unsaved", true);
  afterSaving();
});
document.addEventListener("click", (event) => {
  const exit = event.target.closest("a[href], form[method=post] button");
  if (!exit || !unsaved()) return;
  event.preventDefault();
  // Saving draws the panel anew, so a link that was in it can no longer be pressed.
  afterSaving(() => (exit.isConnected ? exit.click() : location.assign(exit.href)));
});

index.addEventListener("change", () => {
  if (["border", "move"].includes(tool())) hold(index.value || undefined);
  else select(index.value);
  focusOn(index.value);
});

root.addEventListener("click", ({ target }) => {
  if (target.closest("[data-discard]")) inTurn(() => load(chosen()));
  const other = target.closest("[data-neighbour]")?.dataset.neighbour;
  if (other) tap({ tool: "border", key: chosen(), other, joined: false });
  if (!target.closest("[data-at-centre]")) return;
  const { left, top, width, height } = viewport.getBoundingClientRect();
  useAt({ clientX: left + width / 2, clientY: top + height / 2 });
});

showTool();
