// Keeps names and banners readable at any zoom, and drops the names that would collide.
import { clamp } from "./camera.js";

// A small map can name its provinces from farther away before it becomes a wall of text.
const SMALL_MAP = 80;
const FAR_BELOW = { small: 0.24, large: 0.42 };
const LARGEST_PIN = 1.75;
const BUCKET = 300;
const RANKS = { "map-capital": 2, "map-fort": 1 };

export function centreOf(label) {
  const { e: x, f: y } = label.transform.baseVal[0].matrix;
  return { x, y };
}

export function keepLegible(root, zoom) {
  const labels = [...root.querySelectorAll(".map-names > *")];
  const far = zoom < FAR_BELOW[labels.length > SMALL_MAP ? "large" : "small"];
  const wanted = clamp(zoom, 0.86, 1.45) / zoom;
  const pin = far ? Math.min(3, 0.5 / zoom) : Math.min(wanted, LARGEST_PIN);
  root.classList.toggle("map-far", far);
  root.style.setProperty("--map-pin", pin.toFixed(2));
  root.style.setProperty("--map-capital-pin", wanted.toFixed(2));
  if (far) thinOut(labels.filter((label) => label.matches(".map-capital")), wanted, []);
  else thinOut(labels, pin, pin > 1.3 ? [...root.querySelectorAll("#map-armies > g")] : []);
}

function thinOut(labels, pin, stacks) {
  const rank = (label) => RANKS[label.classList[0]] ?? 0;
  const rows = new Map();
  const rowOf = (box) => Math.floor(box.top / BUCKET);
  const occupy = (box) => rows.set(rowOf(box), [...(rows.get(rowOf(box)) ?? []), box]);
  for (const stack of stacks) {
    const { x, y } = centreOf(stack);
    const half = Math.min(stack.firstChild.children.length, 2.7) * 16 * pin;
    occupy({ left: x - half, right: x + half, top: y - 40 * pin, bottom: y - 4 * pin });
  }
  for (const label of labels.sort((a, b) => rank(b) - rank(a))) {
    const box = boxOf(label, pin);
    const row = rowOf(box);
    const near = [row - 1, row, row + 1].flatMap((n) => rows.get(n) ?? []);
    const crowded = near.some((other) => overlap(box, other));
    label.classList.toggle("map-crowded", crowded);
    if (!crowded) occupy(box);
  }
}

// An estimate: measuring thousands of texts would make the browser lay the drawing out again.
function boxOf(label, pin) {
  const { x, y } = centreOf(label);
  const lines = [...label.querySelectorAll("text")].map((text) => text.textContent.length);
  const half = Math.max(0, ...lines) * (label.matches(".map-capital") ? 4.1 : 3.5) * pin;
  return { left: x - half, right: x + half, top: y, bottom: y + lines.length * 13 * pin };
}

function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
