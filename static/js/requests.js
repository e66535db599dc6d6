// Shows that a request is under way, and says so when it failed.
import { isBackground } from "./following.js";
import { clearErrors, texts, toast } from "./toasts.js";

const RESEND_AFTER_MS = 4000;
let underWay = 0;

function working(change) {
  underWay += change;
  document.documentElement.classList.toggle("is-working", underWay > 0);
}

function reportFailure(xhr) {
  if (/"toasts?"/.test(xhr.getResponseHeader("HX-Trigger") ?? "")) return;
  if (xhr.status === 0) toast(texts.offline, "error");
  else toast(xhr.status < 500 ? texts.refused : texts.failed, "error");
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
  if (isBackground(detail)) return;
  watchAction(detail.xhr);
  keepAnswerable(detail);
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
