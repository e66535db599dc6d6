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

// A poll or a tap may discard a form before its answer comes. htmx would then look for the answer's
// places among the discarded nodes, so the form is put back, unseen, until the answer is in.
function keepAnswerable({ elt, target, xhr }) {
  const shelter = Object.assign(document.createElement("div"), { hidden: true });
  function rescue({ detail }) {
    if (detail.xhr !== xhr) return;
    if (!target.isConnected) detail.target = document.getElementById(target.dataset.heir ?? target.id) ?? target;
    if (elt.isConnected) return;
    shelter.append(elt);
    document.body.append(shelter);
  }
  elt.addEventListener("htmx:beforeOnLoad", rescue);
  xhr.addEventListener("loadend", () => {
    elt.removeEventListener("htmx:beforeOnLoad", rescue);
    shelter.remove();
  });
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (isBackground(detail)) return watchPoll(detail.xhr);
  watchAction(detail.xhr);
  keepAnswerable(detail);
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
