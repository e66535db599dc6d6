const SHOWN_MS = 6000;
const tray = document.getElementById("toasts");

/** The standard messages, in the page's language. */
export const texts = tray.dataset;

export function toast(text, level = "success") {
  for (const shown of [...tray.children]) {
    if (shown.querySelector("p").textContent === text) shown.remove();
  }
  const element = document.getElementById("toast").content.firstElementChild.cloneNode(true);
  element.classList.add(level || "info");
  element.querySelector("p").textContent = text;
  tray.append(element);
  expire(element);
}

// Bad news stays until it is closed or the reader tries again.
function expire(element) {
  if (!element.matches(".error, .warning")) setTimeout(() => element.remove(), SHOWN_MS);
}

export function clearErrors() {
  for (const element of tray.querySelectorAll(".error")) element.remove();
}

[...tray.children].forEach(expire);
tray.addEventListener("click", ({ target }) => {
  target.closest("[data-dismiss]")?.closest(".toast").remove();
});
document.addEventListener("toast", ({ detail }) => toast(detail.text, detail.level));
document.addEventListener("toasts", ({ detail }) => {
  for (const { text, level } of detail.toasts) toast(text, level);
});
