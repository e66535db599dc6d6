// What the wizard's pages share: saving on the way out, blank rows, shields and upload limits.

const stepForm = document.querySelector("[data-step-form]");
let isChanged = false;

// Leaving for another step saves what was typed on this one.
function leave(link, event) {
  if (!isChanged) return;
  event.preventDefault();
  const field = stepForm.elements.goto ?? stepForm.appendChild(document.createElement("input"));
  Object.assign(field, { type: "hidden", name: "goto", value: link.dataset.goto });
  stepForm.requestSubmit();
  setTimeout(() => field.remove());
}

function addRow(button) {
  const rows = button.closest("[data-rows]");
  const total = rows.querySelector("[name$='-TOTAL_FORMS']");
  const list = rows.querySelector(".form-rows");
  const blank = rows.querySelector("template").innerHTML.replaceAll("__prefix__", total.value++);
  list.insertAdjacentHTML("beforeend", blank);
  list.lastElementChild.querySelector("input, select").focus();
}

function repaint(side) {
  const colour = side.querySelector("[type=color]").value;
  const chosen = side.querySelector(".emblems :checked").parentElement.querySelector(".shield");
  side.querySelector(".side-heading > .shield").replaceWith(chosen.cloneNode(true));
  for (const field of side.querySelectorAll(".shield > path")) field.setAttribute("fill", colour);
}

function checkSize(input) {
  const isTooLarge = input.files[0]?.size > Number(input.dataset.mostBytes);
  input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
  input.reportValidity();
}

document.addEventListener("click", (event) => {
  const [link, adder] = ["[data-goto]", "[data-add-row]"].map((kind) => event.target.closest(kind));
  if (link) leave(link, event);
  if (adder) addRow(adder);
});

document.addEventListener("input", ({ target }) => {
  isChanged ||= Boolean(stepForm?.contains(target));
  if (target.matches("[data-side] :is([type=color], [type=radio])")) repaint(target.closest("[data-side]"));
  if (target.dataset.mostBytes) checkSize(target);
});

// Any other way out would lose what was typed, so the browser asks first.
stepForm?.addEventListener("submit", () => (isChanged = false));
addEventListener("beforeunload", (event) => isChanged && event.preventDefault());

// A browser cannot point at a faulty field in a closed section, and would say nothing.
document.addEventListener("invalid", ({ target }) => {
  for (let part = target; (part = part.parentElement.closest("details")); ) part.open = true;
}, true);
