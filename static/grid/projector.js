// Nobody scrolls a projector, so its type shrinks until the lists are whole.
const SMALLEST_PERCENT = 60;

function fit() {
  const lists = document.getElementById("standings");
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 4) {
    document.documentElement.style.fontSize = `${percent}%`;
    if (lists.scrollHeight <= lists.clientHeight) return;
  }
}

addEventListener("resize", fit);
document.addEventListener("grid:shown", fit);
document.fonts.addEventListener("loadingdone", fit);
fit();
