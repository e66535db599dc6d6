// When the sign-in has lapsed, asks for it over the page, so that nothing typed is lost.
import { hasTyped } from "./following.js";

let hasAsked = false;

function dismiss() {
  document.getElementById("sign-in")?.remove();
}

async function ask(address) {
  hasAsked = true;
  if (document.getElementById("sign-in")) return;
  const dialog = Object.assign(document.createElement("dialog"), { id: "sign-in" });
  dialog.setAttribute("aria-labelledby", "sign-in-title");
  dialog.addEventListener("close", dismiss);
  document.body.append(dialog);
  // It stays empty for someone who has signed in from another tab.
  const asReader = `${address}?reader=${document.body.dataset.reader}`;
  await htmx.ajax("GET", asReader, { source: dialog, target: dialog }).catch(dismiss);
  if (dialog.isConnected && dialog.firstElementChild) dialog.showModal();
  else dialog.remove();
}

document.addEventListener("click", (event) => {
  const form = document.querySelector("#sign-in form");
  if (!form) return;
  if (event.target.closest("[data-leave-sign-in]")) return dismiss();
  // The top bar's link to the sign-in page would leave the unsent form behind.
  if (!event.target.closest("a")?.href.startsWith(form.action)) return;
  event.preventDefault();
  form.elements.login.focus();
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig } = event.detail;
  const address = xhr.getResponseHeader("X-Sign-In");
  const isSending = requestConfig.verb !== "get";
  if (!address || !(isSending || hasTyped || hasAsked)) return;
  event.preventDefault();
  const isPoll = !isSending && !requestConfig.triggeringEvent;
  if (!(isPoll && hasAsked)) ask(address);
});

document.addEventListener("signed-in", ({ detail: { token } }) => {
  // The toast comes from the same answer, and needs its form still on the page.
  setTimeout(dismiss);
  if (!token) return; // for someone other than the page's reader
  for (const input of document.getElementsByName("csrfmiddlewaretoken")) input.value = token;
  document.body.setAttribute("hx-headers", JSON.stringify({ "X-CSRFToken": token }));
  hasAsked = false;
});
