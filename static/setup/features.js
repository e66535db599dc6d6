// Which of a file's shapes to keep. The ticks travel in one hidden field.

const root = document.querySelector("[data-features]");
const field = root.querySelector("[name=keep]");
const boxes = [...root.querySelectorAll(".features input")];

function gather() {
  const kept = boxes.filter((box) => box.checked);
  field.value = kept.map((box) => box.value).join(" ");
  root.querySelector("output").value = `${kept.length} / ${boxes.length}`;
}

function keepOnly(numbers) {
  const wanted = new Set(numbers.split(" "));
  for (const box of boxes) box.checked = wanted.has(box.value);
  gather();
}

function filter(text) {
  for (const { parentElement: label } of boxes) {
    label.hidden = !label.textContent.toLowerCase().includes(text.trim().toLowerCase());
  }
}

root.addEventListener("input", ({ target }) => {
  if (target.type === "search") filter(target.value);
  else if (target.matches("select") && target.value) keepOnly(target.value);
  else gather();
});

root.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.type === "search") event.preventDefault();
});

root.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  for (const box of boxes) if (!box.parentElement.hidden) box.checked = target.dataset.tick === "all";
  gather();
});

keepOnly(field.value);
