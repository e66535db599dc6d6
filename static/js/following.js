// What every page that polls has in common: when news must wait, and when to stop asking.
import { texts, toast } from "./toasts.js";

const LOST_POLLS_BEFORE_WARNING = 3;
// A download or a stopped load never leaves the page, and nothing tells of either.
const LONGEST_LEAVING_MS = 60_000;
const RESTS_AFTER_MS = 60_000;
// Just under three polls' time, so that every third one goes.
const RESTING_PAUSE_MS = 14_000;
const refused = new WeakSet();
let lostPolls = 0;
let leftAt = -Infinity;
let usedAt = Date.now();
let askedAt = -Infinity;
export let hasTyped = false;

/** Whether news must wait: the reader is on his way to another page, or is being asked a question. */
export function isBusy() {
  return performance.now() - leftAt < LONGEST_LEAVING_MS || Boolean(document.querySelector("dialog[open]"));
}

/** Takes a poll's status, which is 0 if no answer came. Says whether to go on polling. */
export function heard(status) {
  lostPolls = status === 0 || status >= 500 ? lostPolls + 1 : 0;
  if (lostPolls === LOST_POLLS_BEFORE_WARNING) toast(texts.stale, "info");
  const isShutOut = status === 403 || status === 404;
  if (isShutOut) toast(texts.shutOut, "warning");
  return !isShutOut;
}

/** Whether an htmx request is the page's own doing, not the reader's. */
export function isBackground({ elt, requestConfig }) {
  const polls = /\bevery\b/.test(elt.getAttribute("hx-trigger") ?? "");
  return elt.hasAttribute("data-background") || (polls && !requestConfig.triggeringEvent);
}

const isPoll = (detail) => isBackground(detail) && detail.requestConfig.verb === "get";
const leavesPage = (xhr) => ["HX-Redirect", "HX-Refresh"].some((name) => xhr.getResponseHeader(name));
const leave = () => (leftAt = performance.now());

// On the window, so that whatever takes a click or a form for itself has done so by now.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download], [target])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const staysHere = link.hash && link.pathname === location.pathname && link.search === location.search;
  if (!staysHere && link.protocol.startsWith("http")) leave();
});
addEventListener("submit", (event) => {
  if (!event.defaultPrevented && event.target.getAttribute("method") !== "dialog") leave();
});
addEventListener("pageshow", ({ persisted }) => persisted && (leftAt = -Infinity));
document.addEventListener("input", () => (hasTyped = true));
for (const use of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
  document.addEventListener(use, () => (usedAt = Date.now()), { capture: true, passive: true });
}

/** Whether a poll marked `data-rests` skips this turn, because nobody is using the page. */
function rests({ elt, requestConfig }) {
  if (!elt.hasAttribute("data-rests") || requestConfig.triggeringEvent) return false;
  const now = Date.now();
  if (now - usedAt > RESTS_AFTER_MS && now - askedAt < RESTING_PAUSE_MS) return true;
  askedAt = now;
  return false;
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, xhr } = event.detail;
  if (!isPoll(event.detail)) return;
  // A hidden tab asks nothing. Its polls also listen for `visibilitychange`, to catch up at once.
  if (refused.has(elt) || document.hidden || rests(event.detail)) return event.preventDefault();
  xhr.addEventListener("loadend", () => heard(xhr.status) || refused.add(elt));
});

// An answer that is dropped comes again with the next poll.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { requestConfig, xhr } = event.detail;
  const { elt } = requestConfig;
  const isAnswering = document.querySelector(".is-working, textarea:focus") || (hasTyped && elt.hasAttribute("data-pulse"));
  if (isPoll({ elt, requestConfig }) && (isBusy() || (leavesPage(xhr) && isAnswering))) event.preventDefault();
  else if (leavesPage(xhr) && !isPoll({ elt, requestConfig })) leave();
});
