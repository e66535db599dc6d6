// Shows that a request is under way, and says so when it failed.
import { clearErrors, texts, toast } from "./toasts.js";

const LOST_POLLS_BEFORE_WARNING = 3;
const RESEND_AFTER_MS = 4000;
let underWay = 0;
let lostPolls = 0;
let hasTyped = false;

function isBackground({ elt, requestConfig }) {
  const polls = /\bevery\b/.test(elt.getAttribute("hx-trigger") ?? "");
  return elt.hasAttribute("data-background") || (polls && !requestConfig.triggeringEvent);
}

function working(change) {
  underWay += change;
  document.documentElement.classList.toggle("is-working", underWay > 0);
}

function reportFailure(xhr) {
  if (/"toasts?"/.test(xhr.getResponseHeader("HX-Trigger") ?? "")) return;
  if (xhr.status === 0) toast(texts.offline, "error");
  else toast(xhr.status < 500 ? texts.refused : texts.failed, "error");
}

function watchPoll(xhr) {
  xhr.addEventListener("loadend", () => {
    lostPolls = xhr.status === 0 || xhr.status >= 500 ? lostPolls + 1 : 0;
    if (lostPolls === LOST_POLLS_BEFORE_WARNING) toast(texts.stale, "info");
  });
}

// The request itself is watched: its element may be swapped out before it ends.
function watchAction(xhr) {
  clearErrors();
  working(+1);
  xhr.addEventListener("loadend", () => working(-1));
  xhr.addEventListener("error", () => reportFailure(xhr));
  xhr.addEventListener("timeout", () => reportFailure(xhr));
  xhr.addEventListener("load", () => {
    if (xhr.status >= 400 && ![409, 422].includes(xhr.status)) reportFailure(xhr);
  });
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  (isBackground(detail) ? watchPoll : watchAction)(detail.xhr);
});

// The pulse does not reload a page under someone who is answering it.
document.addEventListener("input", () => (hasTyped = true));
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const isBusy = hasTyped || document.querySelector("dialog[open], .is-sent, textarea:focus");
  if (isBusy && event.target.hasAttribute("data-pulse")) event.preventDefault();
});

// A refusal with no body must not blank its target.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status >= 400 && !detail.xhr.response) detail.shouldSwap = false;
});

// A double tap posts a plain form once. The guard lifts, as a download never leaves the page.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.classList.contains("is-sent")) return event.preventDefault();
  form.classList.add("is-sent");
  setTimeout(() => form.classList.remove("is-sent"), RESEND_AFTER_MS);
});
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll(".is-sent")) form.classList.remove("is-sent");
});
