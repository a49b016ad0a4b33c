// All that the pointer does, by keys.
/** @import {Point} from "./frame" */
/** @import {Drag} from "./drags.js" */
/** @import {Picture} from "./picture.js" */
/** @import {Hit} from "./targets.js" */
import { beginDrag, dragKind } from "./drags.js";
import { pointAt } from "./geometry.js";
import { nameOf, placeOf } from "./targets.js";

export const KEYS =
  "Arrows or N and P go from item to item, E along its edges. Enter clicks. Space picks up and puts down. + and − zoom, Shift and arrows pan, 0 resets.";
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Picture} picture */
export function followKeyboard(picture) {
  const { canvas, viewport } = picture;
  /** @type {{drag: Drag, at: Point} | null} */
  let held = null;

  /** The items in view: those with names first, by prominence. @returns {Hit[]} */
  const everything = () =>
    picture.targets
      .toSorted((a, b) => Number(b.named) - Number(a.named))
      .flatMap((target) => target.ranking.filter(target.shows).map((index) => ({ target, index })));

  /** The nearest item that lies roughly in a direction. @param {Point} from @param {Point} way */
  function towards(from, [u, v]) {
    let [best, lowest] = [/** @type {Hit | null} */ (null), Infinity];
    for (const hit of everything()) {
      const [x, y] = placeOf(hit);
      const [along, across] = [
        (x - from[0]) * u + (y - from[1]) * v,
        (x - from[0]) * v - (y - from[1]) * u,
      ];
      const cost = along + 2.5 * Math.abs(across);
      if (along > 0.01 && cost < lowest) [best, lowest] = [hit, cost];
    }
    return best;
  }

  /** @param {Hit | null | undefined} hit */
  function goTo(hit) {
    if (!hit) return;
    if (held) {
      held.at = placeOf(hit);
      held.drag.move(held.at);
    }
    picture.point(hit);
  }

  /** @param {number} by */
  function step(by) {
    const [all, now] = [everything(), picture.pointed];
    const place = all.findIndex(
      ({ target, index }) => target === now?.target && index === now.index,
    );
    goTo(all.at(place < 0 ? 0 : (place + by) % all.length));
  }

  /** Go to a node's first edge, and from there to its next. @param {Hit} hit */
  function nextEdge({ target, index, edge }) {
    const { graph } = target.items;
    if (!edge) pivot = index;
    const ends = graph ? [...graph.pairs, ...graph.highlighted] : [];
    for (let turn = 1; turn <= ends.length / 2; turn++) {
      const next = ((edge ? index : -1) + turn) % (ends.length / 2);
      const pair = pointAt(ends, next);
      if (!pair.includes(pivot)) continue;
      const [a, b] = pair.map((node) => pointAt(target.xy, node));
      return picture.point({
        target,
        index: next,
        edge: pair,
        at: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
      });
    }
  }
  let pivot = 0;

  function letGo() {
    held = null;
    picture.trail = null;
    picture.repaint();
  }

  /** @param {Point} way @param {boolean} pans */
  function arrow(way, pans) {
    const { pointed } = picture;
    const stride = 12 * picture.screen.pixel;
    if (pans)
      picture.zoom(
        viewport.panelsAt(),
        1,
        [0, 0],
        way.map((sign) => -3 * stride * sign),
      );
    else if (held && /drop|untangle/.test(held.drag.kind)) {
      held.at = held.at.map((value, axis) => value + stride * way[axis]);
      held.drag.move(held.at);
    } else goTo(pointed ? towards(placeOf(pointed), way) : everything()[0]);
  }

  /** Returns whether the key means anything here. @param {KeyboardEvent} event */
  function press({ key, shiftKey }) {
    const { pointed } = picture;
    if (key in ARROWS) arrow(ARROWS[key], shiftKey);
    else if (key === "n" || key === "p") step(key === "n" ? 1 : -1);
    else if (key === "e" && pointed) nextEdge(pointed);
    else if ("+=-".includes(key)) picture.zoomStep(key === "-" ? 1 / 1.5 : 1.5);
    else if (key === "0") picture.reset();
    else if (held && (key === " " || key === "Enter")) {
      held.drag.end(held.at);
      letGo();
    } else if (key === " " && pointed && dragKind(picture, pointed)) {
      const drag = beginDrag(picture, pointed, placeOf(pointed), false);
      held = drag && { drag, at: placeOf(pointed) };
      goTo(pointed);
    } else if (key === "Enter" && pointed) picture.click(pointed, placeOf(pointed), shiftKey);
    else if (key === "Enter" && !shiftKey && picture.answers("click")) {
      const { box } = viewport.panel(viewport.panelsAt().at(-1) ?? 0);
      picture.click(null, [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2], false);
    } else if (key === "Escape" && pointed) {
      if (!held && picture.selected.has(nameOf(pointed) ?? "")) picture.choose([]);
      letGo();
      picture.point(null);
    } else return false;
    return true;
  }

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // After a click, Shift and Enter still belong to the notebook.
    if (event.key === "Shift" || (event.key === "Enter" && event.shiftKey && !picture.byKeyboard))
      return;
    picture.use("keyboard");
    if (!press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  canvas.addEventListener(
    "focus",
    () => canvas.matches(":focus-visible") && picture.use("keyboard"),
  );
  canvas.addEventListener("blur", () => {
    letGo();
    picture.point(null);
    if (picture.byKeyboard) picture.use("mouse");
  });
}
