// Keeps <main> up to date without a reload. A form marked data-keep survives while it is half made.
import { texts, toast } from "../js/toasts.js";

const EVERY_MS = 2000;
const LONGEST_PRESS_MS = 500;
const LOST_POLLS_BEFORE_WARNING = 3;
const main = document.querySelector("main");
let latest = 0;
let loading = 0;
let lostPolls = 0;
let pressedAt = -Infinity;

// A swap between a press and its release would swallow the click.
document.addEventListener("pointerdown", () => (pressedAt = performance.now()));
document.addEventListener("click", () => (pressedAt = -Infinity), { capture: true });

async function released() {
  while (performance.now() - pressedAt < LONGEST_PRESS_MS) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

function carryForms(fresh) {
  for (const form of main.querySelectorAll("[data-keep][data-dirty], [data-keep='always']")) {
    const twin = fresh.querySelector(`#${CSS.escape(form.id)}`);
    // What the reader is now shown outside the form counts as seen.
    for (const input of twin?.querySelectorAll("[data-renew]") ?? []) {
      form.elements[input.name].value = input.value;
    }
    twin?.replaceWith(form);
  }
}

function swap(fresh) {
  const focused = document.activeElement;
  const { scrollX, scrollY } = window;
  const looks = [...main.querySelectorAll("details[id], #grid-zoom, [tabindex][id]")].map(
    ({ id, open, checked, scrollLeft, scrollTop }) => ({ id, open, checked, scrollLeft, scrollTop }),
  );
  // Kept in place, since a stylesheet that is put in again makes the page flash.
  document.head.append(...main.querySelectorAll("link[rel=stylesheet]"));
  for (const asset of fresh.querySelectorAll("link, script")) asset.remove();
  carryForms(fresh);
  main.replaceChildren(...fresh.childNodes);
  for (const { id, ...look } of looks) Object.assign(document.getElementById(id) ?? {}, look);
  htmx.process(main);
  (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({ preventScroll: true });
  scrollTo(scrollX, scrollY);
  document.dispatchEvent(new Event("grid:shown"));
}

export async function show(url = location.href) {
  const mine = ++latest;
  history.replaceState(null, "", url);
  loading += 1;
  try {
    const response = await fetch(location.href);
    if (response.redirected || [403, 404].includes(response.status)) return location.reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    await released();
    if (response.ok && mine === latest) swap(document.adoptNode(page.querySelector("main")));
  } catch {
    toast(texts.offline, "error");
  } finally {
    loading -= 1;
  }
}

async function poll() {
  const mark = main.querySelector("[data-follow]");
  // A question that is being asked, or a request under way, belongs to the page as it is.
  const isBusy = () => loading || document.querySelector("dialog[open], .htmx-request");
  if (!mark || document.hidden || isBusy()) return;
  const response = await fetch(mark.dataset.follow, { signal: AbortSignal.timeout(10000) });
  if (response.status >= 500) throw new Error(response.statusText);
  const version = await response.text();
  lostPolls = 0;
  if (mark.isConnected && version !== mark.dataset.version && !isBusy()) await show();
}

async function follow() {
  await poll().catch(() => {
    if (++lostPolls === LOST_POLLS_BEFORE_WARNING) toast(texts.stale, "info");
  });
  setTimeout(follow, EVERY_MS);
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
