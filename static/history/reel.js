// The history's slider. htmx fetches each frame; this adds the label, the steps and playing.

const MILLISECONDS_A_TURN = 1400;

const reel = document.querySelector("[data-reel]");
const slider = reel.elements.turn;
const play = reel.querySelector("[data-play]");
let timer;

const isPlaying = () => play.getAttribute("aria-pressed") === "true";
const atEnd = () => slider.value === slider.max;

function label() {
  const text = slider.valueAsNumber ? `${reel.dataset.turn} ${slider.value}` : reel.dataset.start;
  reel.querySelector("output").value = text;
  slider.setAttribute("aria-valuetext", text);
}

function goTo(frame) {
  slider.value = frame;
  label();
  reel.dispatchEvent(new Event("step"));
}

function setPlaying(playing) {
  clearTimeout(timer);
  play.setAttribute("aria-pressed", playing);
}

reel.addEventListener("input", () => {
  setPlaying(false);
  label();
});

for (const button of reel.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    setPlaying(false);
    goTo(slider.valueAsNumber + Number(button.dataset.step));
  });
}

play.addEventListener("click", () => {
  setPlaying(!isPlaying());
  if (isPlaying()) goTo(atEnd() ? 0 : slider.valueAsNumber + 1);
});

// The next turn is asked for only once this one has come, so a slow line skips none.
reel.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!isPlaying()) return;
  if (atEnd() || !detail.successful) setPlaying(false);
  else timer = setTimeout(() => goTo(slider.valueAsNumber + 1), MILLISECONDS_A_TURN);
});

label();
