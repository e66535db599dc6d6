// The live totals of the scouts' and the recruits' forms. The server checks them again.

const figures = (input) => Math.max(0, Math.trunc(input.valueAsNumber) || 0);

function scouts(form) {
  const inputs = [...form.querySelectorAll("[data-cost]")];
  const cost = inputs.reduce((sum, input) => sum + figures(input) * Number(input.dataset.cost), 0);
  return [cost, cost >= Number(form.dataset.least) && cost <= Number(form.dataset.most)];
}

function recruits(form) {
  const price = Number(form.elements.unit.selectedOptions[0].dataset.price);
  const left = Number(form.dataset.treasury) - price * figures(form.elements.figures);
  return [left, left >= 0];
}

export function tally(panel) {
  const form = panel.querySelector("[data-scouts], [data-recruits]");
  if (!form) return;
  const [total, isLegal] = "scouts" in form.dataset ? scouts(form) : recruits(form);
  form.querySelector("output").value = total;
  form.classList.toggle("is-illegal", !isLegal);
}
