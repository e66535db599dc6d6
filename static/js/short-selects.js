// A select that came with only its chosen option takes the others from a blank one when it is used.
function fill({ target: select }) {
  if (!select.matches?.("select[data-short]")) return;
  const roots = [select.form, ...[...select.form.querySelectorAll("template")].map(({ content }) => content)];
  const whole = roots.map((root) => root.querySelector("select[data-whole]")).find(Boolean);
  const { value } = select;
  select.replaceChildren(...whole.cloneNode(true).children);
  select.value = value;
  delete select.dataset.short;
}

for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, fill);
