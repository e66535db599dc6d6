// Keeps <main> up to date without a reload. A form marked data-keep survives while it is half made.
import { heard, isBusy } from "../js/following.js";
import { texts, toast } from "../js/toasts.js";

const EVERY_MS = 2000;
const LONGEST_PRESS_MS = 500;
const main = document.querySelector("main");
let latest = 0;
let loading = 0;
let pressedAt = -Infinity;

// A swap between a press and its release would swallow the click.
document.addEventListener("pointerdown", () => (pressedAt = performance.now()));
document.addEventListener("click", () => (pressedAt = -Infinity), { capture: true });

async function released() {
  while (performance.now() - pressedAt < LONGEST_PRESS_MS) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

// A form is carried whole, with the `seen` that it was opened with.
function carryForms(fresh, isNews) {
  for (const form of main.querySelectorAll("[data-keep][data-dirty], [data-keep='always']")) {
    const twin = fresh.querySelector(`#${CSS.escape(form.id)}`);
    if (twin) twin.replaceWith(form);
    else if (isNews && form.dataset.lost) toast(form.dataset.lost, "info");
  }
}

function swap(fresh, isNews) {
  const focused = document.activeElement;
  const { scrollX, scrollY } = window;
  const looks = [...main.querySelectorAll("details[id], #grid-zoom, [tabindex][id]")].map(
    ({ id, open, checked, scrollLeft, scrollTop }) => ({ id, open, checked, scrollLeft, scrollTop }),
  );
  // Kept in place, since a stylesheet that is put in again makes the page flash.
  document.head.append(...main.querySelectorAll("link[rel=stylesheet]"));
  for (const asset of fresh.querySelectorAll("link, script")) asset.remove();
  carryForms(fresh, isNews);
  main.replaceChildren(...fresh.childNodes);
  for (const { id, ...look } of looks) Object.assign(document.getElementById(id) ?? {}, look);
  htmx.process(main);
  (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({ preventScroll: true });
  scrollTo(scrollX, scrollY);
  document.dispatchEvent(new Event("grid:shown"));
}

/** Fetches `url`, or without one the news of this page. */
export async function show(url) {
  const mine = ++latest;
  if (url) history.replaceState(null, "", url);
  loading += 1;
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    await released();
    // News that is dropped comes again with the next poll.
    if (!url && isBusy()) return;
    // The sign-in has lapsed. A half-filled form stays, and asks for it when it is sent.
    if (response.redirected && !url && main.querySelector("[data-dirty]")) return;
    if (response.redirected || [403, 404].includes(response.status)) return location.reload();
    if (response.ok && mine === latest) swap(document.adoptNode(page.querySelector("main")), !url);
  } catch {
    if (url) toast(texts.offline, "error");
  } finally {
    loading -= 1;
  }
}

// A request under way belongs to the page as it is.
const mustWait = () => loading || isBusy() || document.querySelector(".htmx-request");

/** Says whether to go on polling. */
async function poll() {
  const mark = main.querySelector("[data-follow]");
  if (!mark || document.hidden || mustWait()) return true;
  const response = await fetch(mark.dataset.follow, { signal: AbortSignal.timeout(10000) });
  const isNews = response.ok && (await response.text()) !== mark.dataset.version;
  if (isNews && mark.isConnected && !mustWait()) await show();
  return heard(response.status);
}

async function follow() {
  if (await poll().catch(() => heard(0))) setTimeout(follow, EVERY_MS);
}
setTimeout(follow, EVERY_MS);

document.addEventListener("input", ({ target }) => {
  target.closest("[data-keep]")?.setAttribute("data-dirty", "");
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, elt, requestConfig } }) => {
  const isDone = xhr.status >= 200 && xhr.status < 300 && !xhr.getResponseHeader("HX-Redirect");
  if (requestConfig.verb !== "post" || !isDone || !main.contains(elt)) return;
  elt.removeAttribute("data-dirty");
  const saved = new Event("grid:saved", { bubbles: true, cancelable: true });
  if (elt.dispatchEvent(saved)) show();
});
