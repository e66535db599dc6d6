// The page's map. Choosing something on it dispatches a bubbling event:
//   map:tap       detail {spot: {clientX, clientY}, province}; cancel it to choose nothing
//   map:province  detail {key}
//   map:army      detail {key, province}
import { layBoard } from "./board.js";
import { Camera, clamp } from "./camera.js";
import { bindKeyboard } from "./keyboard.js";
import { centreOf, keepLegible } from "./legibility.js";

const TAP_SLOP = 8;
const LEGIBLE_ZOOM = 0.62;
const PROVINCE_SPAN = 100;
const FINGER = 44;
// Farther out, a finger's width around a banner would cover its whole province.
const FINGER_ZOOM = 0.5;
// On the element, because a page may load this module under both its plain and its hashed name.
const INSTANCE = Symbol.for("voevoda.map");

class GameMap {
  selection = {};
  centres = new Map();
  #pointing = {};
  #root;
  #zoom;

  constructor(root) {
    this.#root = root;
    const viewport = root.querySelector(".map-viewport");
    this.camera = new Camera(viewport, root.querySelector(".map-sheet"), () => this.#settle());
    const whole = this.refresh();
    this.#bindPointer(viewport);
    bindKeyboard(this, viewport, root.querySelector(".map-spoken"));
    for (const button of root.querySelectorAll("[data-map-tool]")) {
      button.addEventListener("click", () => this.useTool(button.dataset.mapTool));
    }
    root.addEventListener("htmx:beforeCleanupElement", (event) => {
      if (event.target === root) this.camera.destroy();
    });
    // Panzoom centres itself on a timer of its own, and whatever moves it must come after that.
    this.ready = Promise.all([whole, new Promise((resolve) => setTimeout(resolve))]).then(() => this.#open());
  }

  /** Catches up with layers that were swapped in. */
  async refresh() {
    if (this.#root.querySelector("[data-board]")) await this.#complete();
    const names = this.#root.querySelector(".map-names");
    if (names && names !== this.names) {
      this.names = names;
      this.centres = new Map([...names.children].map((label) => [label.dataset.name, centreOf(label)]));
    }
    this.#zoom = undefined;
    this.#settle();
    this.highlight(this.selection);
  }

  find(kind, key) {
    return key ? [...this.#root.querySelectorAll(`[data-${kind}="${CSS.escape(key)}"]`)] : [];
  }

  highlight(selection) {
    this.selection = selection;
    this.#root.querySelector(".map-halo")?.remove();
    const halo = shape("M-21-47h42V-5L0 4-21-5z", "map-halo");
    this.find("army", selection.army)[0]?.prepend(halo);
    this.point({});
  }

  point(change) {
    const { hover, cursor } = Object.assign(this.#pointing, change);
    const { province, targets = [] } = this.selection;
    const outlines = (keys, ...looks) => {
      const lands = [...keys].flatMap((key) => this.find("province", key).slice(0, 1));
      const data = lands.map((land) => land.getAttribute("d")).join("");
      return data ? looks.map((look) => shape(data, look)) : [];
    };
    this.#root.querySelector("#map-marks").replaceChildren(
      ...outlines([hover], "map-hover"),
      ...outlines(targets, "map-rim", "map-target"),
      ...outlines([province], "map-rim", "map-selected"),
      ...outlines([cursor], "map-rim", "map-cursor"),
    );
  }

  focusOn(keys, least = 0) {
    const points = keys.map((key) => this.centres.get(key)).filter(Boolean);
    if (!points.length) return;
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const fitting = this.camera.zoomFor(right - left + 1.6 * PROVINCE_SPAN, bottom - top + 1.6 * PROVINCE_SPAN);
    const middle = fitting < least ? points[0] : { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.camera.look(middle, clamp(fitting, least, Math.max(0.9, this.camera.zoom)));
  }

  useTool(tool) {
    this.camera.zoomBy({ in: 1.5, out: 1 / 1.5, fit: 0 }[tool]);
  }

  choose(element) {
    const province = element.closest("[data-province]")?.dataset.province;
    const army = element.closest("[data-army]")?.dataset.army;
    if (!province) return;
    const [type, detail] = army ? ["map:army", { key: army, province }] : ["map:province", { key: province }];
    this.#root.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  }

  async #complete() {
    const [drawing, trouble] = [".map-drawing", ".map-trouble"].map((part) => this.#root.querySelector(part));
    this.#settle(); // Before the land is in, or the browser would style all of it twice.
    await layBoard(drawing, () => (trouble.hidden = false));
    if (!drawing.dataset.board) trouble.hidden = true;
  }

  // A map too small to read opens on what the page names, or else on the reader's own armies.
  #open() {
    if (this.camera.widest >= LEGIBLE_ZOOM) return;
    const named = this.#root.dataset.focus.split(" ").filter(Boolean);
    const own = [...this.#root.querySelectorAll(".map-own")].map((banner) => banner.closest("[data-province]"));
    this.focusOn(named.length ? named : own.map((stack) => stack.dataset.province), LEGIBLE_ZOOM);
  }

  #tap({ target, clientX, clientY }, isTouch) {
    const detail = { spot: { clientX, clientY }, province: target.closest("[data-province]")?.dataset.province };
    const tap = new CustomEvent("map:tap", { bubbles: true, cancelable: true, detail });
    if (!this.#root.dispatchEvent(tap)) return;
    const mayHaveMissed = isTouch && !target.closest("#map-armies");
    this.choose((mayHaveMissed && this.#ownBannerNear(detail)) || target);
  }

  // A banner is smaller than a finger, so a near miss counts, unless the province is being aimed at.
  #ownBannerNear({ spot, province }) {
    if (this.camera.zoom < FINGER_ZOOM || [...(this.selection.targets ?? [])].includes(province)) return;
    const distance = (banner) => {
      const { x, y, width, height } = banner.getBoundingClientRect();
      return Math.max(Math.abs(x + width / 2 - spot.clientX), Math.abs(y + height / 2 - spot.clientY));
    };
    return this.find("province", province)
      .flatMap((part) => [...part.querySelectorAll(".map-own")])
      .filter((banner) => distance(banner) <= FINGER / 2)
      .sort((one, other) => distance(one) - distance(other))[0];
  }

  #settle() {
    if (this.#zoom === this.camera.zoom) return;
    this.#zoom = this.camera.zoom;
    keepLegible(this.#root, this.#zoom);
  }

  #bindPointer(viewport) {
    let press;
    viewport.addEventListener("pointerdown", (event) => {
      press = event.isPrimary ? event : undefined;
    });
    viewport.addEventListener("pointermove", (event) => {
      if (press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > TAP_SLOP) {
        press = undefined;
      }
    });
    viewport.addEventListener("click", (event) => press && this.#tap(event, press.pointerType === "touch"));
    viewport.addEventListener("pointerover", (event) => {
      if (event.pointerType !== "mouse" || event.buttons) return;
      this.point({ hover: event.target.closest("[data-province]")?.dataset.province });
    });
    viewport.addEventListener("pointerleave", () => this.point({ hover: undefined }));
  }
}

function shape(data, look) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", data);
  path.setAttribute("class", look);
  return path;
}

function currentMap() {
  const root = document.querySelector("[data-map]");
  return root && (root[INSTANCE] ??= new GameMap(root));
}

/** Marks a chosen province, a chosen army and the legal targets. With no argument, clears them. */
export function highlight({ province, army, targets } = {}) {
  currentMap()?.highlight({ province, army, targets });
}

/** Brings a province, or several, into view. */
export function focusOn(keys) {
  const map = currentMap();
  map?.ready.then(() => map.focusOn(typeof keys === "string" ? [keys] : [...keys]));
}

/** Like focusOn, but leaves the camera alone if they are all in view already. */
export function reveal(keys) {
  const map = currentMap();
  map?.ready.then(() => {
    const shown = (key) => map.camera.shows(map.centres.get(key) ?? map.camera.centre, PROVINCE_SPAN / 4);
    if (!keys.every(shown)) map.focusOn(keys);
  });
}

/** Shows the whole map. */
export function fit() {
  const map = currentMap();
  map?.ready.then(() => map.useTool("fit"));
}

currentMap();
document.addEventListener("htmx:afterSettle", () => currentMap()?.refresh());
