// Where things are on screen: each panel's zoom, and the nodes that have been dragged.
/** @import {Frame, Layer, Numbers, Panel, Point} from "./frame" */
/** @typedef {{k: number, x: number, y: number}} Zoom A point p is drawn at k p + (x, y). */
import { clamp, holds } from "./geometry.js";

/** @type {Zoom} */
export const WHOLE = { k: 1, x: 0, y: 0 };
const DEEPEST = 500;

export class Viewport {
  /** @type {Frame} */
  frame = { size: [960, 400], point: 1, panels: [], strips: [], layers: [] };
  /** @type {Map<number, Zoom>} */
  zooms = new Map();
  /** How far each node was dragged, by name, so that it lasts from frame to frame.
   * @type {Map<string, {panel: number, name: string, by: Point}>} */
  drags = new Map();
  /** The same by position, so that whatever is drawn at a node follows it.
   * @type {{panel: number, from: Point, to: Point}[]} */
  moves = [];

  /** @param {number | null} panel */
  zoom = (panel) => this.zooms.get(panel ?? -1) ?? WHOLE;

  /** @param {number} number */
  panel = (number) => /** @type {Panel} */ (this.frame.panels[number]);

  /** The numbers of the panels at a point, or of all, the topmost first. @param {Point} [point] */
  panelsAt(point, slack = 0) {
    return this.frame.panels
      .flatMap((panel, number) =>
        panel && (!point || holds(panel.room, point, slack)) ? [number] : [],
      )
      .reverse();
  }

  /** The part of the figure in which a panel's data show. @param {number} panel */
  window(panel) {
    const changed = this.zooms.has(panel) || this.moves.some((move) => move.panel === panel);
    return this.panel(panel)[changed ? "room" : "box"];
  }

  /**
   * Zoom about a point and then shift, without letting the picture leave its panel.
   * @param {number} panel @param {number} factor @param {Point} about
   */
  adjust(panel, factor, about, shift = [0, 0]) {
    const { box, room, zooms } = this.panel(panel);
    const old = this.zoom(panel);
    const k = clamp(old.k * factor, 1, DEEPEST);
    const [x, y] = [old.x, old.y].map((offset, axis) => {
      const ends = [axis, axis + 2].map((side) => room[side] - k * box[side]);
      const wanted = about[axis] - ((about[axis] - offset) * k) / old.k + shift[axis];
      // A narrow picture may leave a margin, or else the point under the pointer would slide.
      const slack = Math.max(room[axis + 2] - box[axis + 2], box[axis] - room[axis]);
      return clamp(wanted, Math.min(...ends) - slack, Math.max(...ends) + slack);
    });
    if (zooms && k > 1.001) this.zooms.set(panel, { k, x, y });
    else this.zooms.delete(panel);
  }

  /** Where a point on screen lies in the frame. @param {number} panel @param {Point} point */
  unzoomed(panel, point) {
    const { k, x, y } = this.zoom(panel);
    return [(point[0] - x) / k, (point[1] - y) / k];
  }

  /** Where a layer's points are drawn. @param {Layer} layer @param {Numbers} xy @returns {Numbers} */
  place(layer, xy) {
    if (!layer.zooms) return xy;
    if (!layer.anchor) return this.#moved(layer.panel, xy);
    const { anchor } = layer;
    const to = this.#moved(layer.panel, anchor);
    return Float32Array.from(xy, (value, i) => value + to[i % 2] - anchor[i % 2]);
  }

  /** @param {number | null} panel @param {Numbers} xy */
  #moved(panel, xy) {
    const { k, x, y } = this.zoom(panel);
    const moves = this.moves.filter((move) => move.panel === panel);
    if (k === 1 && !moves.length) return xy;
    const placed = new Float32Array(xy.length);
    for (let i = 0; i < xy.length; i += 2) {
      let [u, v] = [xy[i], xy[i + 1]];
      for (const { from, to } of moves) {
        if (Math.abs(xy[i] - from[0]) + Math.abs(xy[i + 1] - from[1]) < 0.002) [u, v] = to;
      }
      placed[i] = k * u + x;
      placed[i + 1] = k * v + y;
    }
    return placed;
  }
}
