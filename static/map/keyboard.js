// A cursor that the arrow keys move from province to province.

const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TOOLS = { "+": "in", "=": "in", "-": "out", 0: "fit" };

export function bindKeyboard(map, viewport, spoken) {
  let cursor;
  let armiesChosen = 0;

  function moveTo(key) {
    if (key === undefined) return;
    cursor = key;
    armiesChosen = 0;
    map.point({ cursor });
    if (!map.camera.shows(map.centres.get(key), 60)) map.camera.look(map.centres.get(key));
    const titles = map.find("province", key).flatMap((part) => [...part.querySelectorAll("title")]);
    spoken.textContent = titles.map((title) => title.textContent).join(". ");
  }

  function chooseArmy() {
    const armies = map.find("province", cursor).flatMap((part) => [...part.querySelectorAll("[data-army]")]);
    map.choose(armies[armiesChosen++ % armies.length] ?? map.find("province", cursor)[0]);
  }

  viewport.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    if (key in TOOLS) map.useTool(TOOLS[key]);
    else if (!(key in HEADINGS || key === "Enter" || key === " ")) return;
    else if (!cursor) moveTo(map.selection.province ?? nearest(map.centres, map.camera.centre));
    else if (key in HEADINGS) moveTo(nearest(map.centres, map.centres.get(cursor), HEADINGS[key]));
    else if (key === "Enter") map.choose(map.find("province", cursor)[0]);
    else chooseArmy();
    event.preventDefault();
  });
  viewport.addEventListener("blur", () => map.point({ cursor: undefined }));
  viewport.addEventListener("focus", () => viewport.matches(":focus-visible") && map.point({ cursor }));
}

// With a heading, only what lies that way counts, and the straighter ahead the better.
function nearest(centres, from, [east, south] = [0, 0]) {
  let [best, lowest] = [undefined, Infinity];
  for (const [key, { x, y }] of centres) {
    const [dx, dy] = [x - from.x, y - from.y];
    if ((east || south) && dx * east + dy * south <= 0) continue;
    const cost = Math.hypot(dx, dy) + 1.2 * Math.abs(dx * south - dy * east);
    if (cost < lowest) [best, lowest] = [key, cost];
  }
  return best;
}
