// Joins the map to the panel beside it. The server draws both, and says what is legal.
import { highlight, reveal } from "../map/map.js";
import { tally } from "./tallies.js";

const war = document.getElementById("war");
const chosen = document.getElementById("chosen");
const phone = matchMedia("(max-width: 47.99rem)");
// Where the focus goes back to when the panel closes.
let opener;
let opening;

const keyed = (within, name, key) => within.querySelector(`[data-${name}="${CSS.escape(key)}"]`);

/** Marks on the map and in the list what the panel is about. Gives the provinces concerned. */
function mark() {
  const { at, armyKey: army } = chosen.firstElementChild?.dataset ?? {};
  const province = chosen.querySelector("#recruit-at")?.value ?? at;
  const aimed = chosen.querySelector(".is-aimed");
  const targets = (aimed ? [aimed] : [...chosen.querySelectorAll("[data-target]")]).map((row) => row.dataset.target);
  highlight({ province, army, targets });
  for (const row of war.querySelectorAll("[data-row]")) {
    if (row.dataset.row === army) row.setAttribute("aria-current", "true");
    else row.removeAttribute("aria-current");
  }
  return province ? [province, ...targets] : [];
}

function opened() {
  // Word of the last save would cover the map.
  for (const toast of document.querySelectorAll(".toast.success")) toast.remove();
  chosen.querySelector("h2").focus({ preventScroll: true });
  war.querySelector(".war-map").scrollIntoView({ block: phone.matches ? "start" : "nearest" });
  reveal(mark());
  tally(chosen);
}

function close() {
  const wasOpen = chosen.hasChildNodes();
  chosen.replaceChildren();
  mark();
  // The opener may have been swapped for a fresh copy of itself.
  const back = wasOpen && (opener?.isConnected ? opener : document.getElementById(opener?.id));
  if (back) back.focus({ preventScroll: true });
  else if (document.activeElement === document.body) document.getElementById("orders-title").focus({ preventScroll: true });
}

/** Into the side's own land a tap is a March. Elsewhere it brings the target's buttons forward. */
function aim(row) {
  const first = row.querySelector("button");
  if (first.value.startsWith("march:")) return first.click();
  chosen.querySelector(".is-aimed")?.classList.remove("is-aimed");
  row.classList.add("is-aimed");
  row.scrollIntoView({ block: "nearest" });
  first.focus({ preventScroll: true });
}

function chooseProvince(key) {
  const row = keyed(chosen, "target", key);
  if (row?.matches(".destination")) return aim(row);
  htmx.ajax("GET", war.dataset.provinceUrl, { source: chosen, target: chosen, values: { key } });
}

war.addEventListener("map:province", ({ detail }) => chooseProvince(detail.key));
war.addEventListener("map:army", ({ detail }) => {
  const row = keyed(war, "row", detail.key);
  if (row) row.click();
  else chooseProvince(detail.province);
});

war.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target !== chosen) return;
  // The last choice wins, whichever answer comes first.
  opening?.abort();
  opening = detail.xhr;
  if (!chosen.contains(document.activeElement)) opener = document.activeElement;
});

// A poll that set out before a save would put the older sheet back.
war.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, parameters } = event.detail.requestConfig;
  const shown = document.getElementById("sheet-revision")?.value;
  if (elt.matches("[data-rests]") && parameters.sheet !== shown) event.preventDefault();
});

war.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target === chosen) return opened();
  const refusal = target.matches(".answer") && target.firstElementChild;
  if (refusal) refusal.focus();
  mark();
});

war.addEventListener("input", () => tally(chosen));
war.addEventListener("click", ({ target }) => {
  if (target.closest("[data-close]")) close();
  if (!target.closest("[data-dismiss-answer]")) return;
  target.closest(".answer").replaceChildren();
  close();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && chosen.hasChildNodes() && close());
document.addEventListener("orders:saved", () => {
  // It outlives the sheet around it, so that news does not take away a question.
  document.getElementById("orders-answer").replaceChildren();
  close();
});
