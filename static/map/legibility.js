// Keeps names and banners readable at any zoom, and drops the names that would collide.
import { clamp } from "./camera.js";

const FAR_BELOW = 0.3;
const LARGEST_PIN = 1.9;
const BUCKET = 300;
const RANKS = { "map-capital": 2, "map-fort": 1 };

export function centreOf(label) {
  const { e: x, f: y } = label.transform.baseVal[0].matrix;
  return { x, y };
}

export function keepLegible(root, zoom) {
  const far = zoom < FAR_BELOW;
  const wanted = clamp(zoom, 0.86, 1.45) / zoom;
  const pin = far ? Math.min(3.4, 0.42 / zoom) : Math.min(wanted, LARGEST_PIN);
  root.classList.toggle("map-far", far);
  root.style.setProperty("--map-pin", pin.toFixed(2));
  root.style.setProperty("--map-capital-pin", wanted.toFixed(2));
  thinOut([...root.querySelectorAll(far ? ".map-capital" : "[data-name]")], far ? wanted : pin);
}

function thinOut(labels, pin) {
  const rank = (label) => RANKS[label.classList[0]] ?? 0;
  const rows = new Map();
  for (const label of labels.sort((a, b) => rank(b) - rank(a))) {
    const box = boxOf(label, pin);
    const row = Math.floor(box.top / BUCKET);
    const near = [row - 1, row, row + 1].flatMap((n) => rows.get(n) ?? []);
    const crowded = near.some((other) => overlap(box, other));
    label.classList.toggle("map-crowded", crowded);
    if (!crowded) rows.set(row, [...(rows.get(row) ?? []), box]);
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
