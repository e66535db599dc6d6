// Steppers, copy and print buttons, and menus.
import { texts, toast } from "./toasts.js";

function step(button) {
  const input = button.closest(".stepper").querySelector("input");
  if (input.disabled || input.readOnly) return;
  const before = input.value;
  input.stepUp(Number(button.dataset.step));
  if (input.value === before) return;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

async function copy(button) {
  const source = button.dataset.copyFrom && document.querySelector(button.dataset.copyFrom);
  const text = source ? (source.value ?? source.textContent.trim()) : button.dataset.copy;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text, button)) return toast(texts.notCopied, "error");
  }
  toast(texts.copied);
}

// Browsers offer navigator.clipboard only over https, and a club's own server may have none.
function copyBySelection(text, button) {
  const area = document.createElement("textarea");
  Object.assign(area, { value: text, readOnly: true, className: "visually-hidden" });
  button.after(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  button.focus();
  return copied;
}

const BUTTONS = {
  ".stepper [data-step]": step,
  "[data-copy], [data-copy-from]": copy,
  "[data-print]": () => print(),
};

document.addEventListener("click", ({ target }) => {
  for (const [selector, act] of Object.entries(BUTTONS)) {
    const button = target.closest(selector);
    if (button) act(button);
  }
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
