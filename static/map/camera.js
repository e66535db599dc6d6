// Pans and zooms a drawing. Points are in the drawing's units; a "zoom" is pixels per unit.
import Panzoom from "../vendor/panzoom/panzoom.es.js";

const CLOSEST = 2.6;
const SETTLE_MS = 140;
// Pixels of extra pan, so that a province in a corner can be pulled from under the buttons.
const SLACK = 48;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  #viewport;
  #sheet;
  #panzoom;
  #timer;
  #onSettle;

  constructor(viewport, sheet, onSettle) {
    this.#viewport = viewport;
    this.#sheet = sheet;
    this.#onSettle = onSettle;
    this.#panzoom = Panzoom(sheet, {
      canvas: true,
      cursor: "grab",
      minScale: 1,
      maxScale: Infinity,
      pinchAndPan: true,
      overflow: "clip",
      handleStartEvent: () => this.#prepare(),
      setTransform: () => this.#paint(),
    });
    viewport.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => this.#paint()).observe(viewport);
  }

  get size() {
    return this.#sheet.querySelector("svg").viewBox.baseVal;
  }

  /** The zoom at which the whole drawing shows. */
  get widest() {
    const { clientWidth, clientHeight } = this.#viewport;
    return Math.min(clientWidth / this.size.width, clientHeight / this.size.height) || 1;
  }

  get zoom() {
    return this.widest * this.#panzoom.getScale();
  }

  get centre() {
    const { x, y } = this.#panzoom.getPan();
    return { x: this.size.width / 2 - x / this.widest, y: this.size.height / 2 - y / this.widest };
  }

  /** The zoom at which a box of this size fills the viewport. */
  zoomFor(width, height) {
    return Math.min(this.#viewport.clientWidth / width, this.#viewport.clientHeight / height);
  }

  shows({ x, y }, margin) {
    const { centre } = this;
    const span = (offset) => 2 * (Math.abs(offset) + margin);
    return this.zoomFor(span(x - centre.x), span(y - centre.y)) >= this.zoom;
  }

  look({ x, y }, zoom = this.zoom) {
    const { size, widest } = this;
    this.#prepare();
    this.#panzoom.zoom(zoom / widest);
    this.#panzoom.pan((size.width / 2 - x) * widest, (size.height / 2 - y) * widest);
  }

  zoomBy(factor) {
    this.look(this.centre, this.zoom * factor);
  }

  destroy() {
    this.#panzoom.destroy();
  }

  // Panzoom adds to the scale in a pinch, so its step must grow for a pinch to feel even.
  #prepare() {
    const maxScale = Math.max(2, CLOSEST / this.widest);
    this.#panzoom.setOptions({ maxScale, step: 0.6 * this.#panzoom.getScale() });
  }

  #wheel(event) {
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (event.deltaY >= 0 && this.#panzoom.getScale() === 1 && !event.ctrlKey) return;
    this.#prepare();
    const step = event.deltaMode ? 0.6 : clamp(Math.abs(event.deltaY) / 100, 0.1, 0.6);
    this.#panzoom.zoomWithWheel(event, { step });
  }

  // Panzoom's own containment measures the last frame, so it misplaces a zoom followed by a pan.
  #paint() {
    const scale = this.#panzoom.getScale();
    const pan = this.#panzoom.getPan();
    const slack = scale > 1 ? SLACK / scale : 0;
    const limit = (drawn, room) => Math.max(0, (drawn * this.widest - room / scale) / 2 + slack);
    const across = limit(this.size.width, this.#viewport.clientWidth);
    const down = limit(this.size.height, this.#viewport.clientHeight);
    const [x, y] = [clamp(pan.x, -across, across), clamp(pan.y, -down, down)];
    this.#panzoom.pan(x, y);
    this.#sheet.style.transform = `scale(${scale}) translate(${x}px, ${y}px)`;
    // While it moves, the drawing is one bitmap. It is redrawn sharp when it stops.
    this.#viewport.classList.add("map-moving");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#viewport.classList.remove("map-moving");
      this.#onSettle();
    }, SETTLE_MS);
  }
}
