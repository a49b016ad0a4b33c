/** @import {Box, Numbers, Point} from "./frame" */

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {Numbers} xy @param {number} i */
export const pointAt = (xy, i) => [xy[2 * i], xy[2 * i + 1]];

/** Item i of a list that repeats. @param {Numbers | null | undefined} list @param {number} i */
export const cycled = (list, i) => (list?.length ? list[i % list.length] : 0);

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Box} box @param {Point} point */
export const holds = (box, [x, y], slack = 0) =>
  x >= box[0] - slack && x <= box[2] + slack && y >= box[1] - slack && y <= box[3] + slack;

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** The point of a segment that is nearest to p. @param {Point} a @param {Point} b @param {Point} p */
export function nearestOn(a, b, p) {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const along = ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
  return [a[0] + clamp(along, 0, 1) * dx, a[1] + clamp(along, 0, 1) * dy];
}

/** Whether a segment passes through a box. @param {Point} a @param {Point} b @param {Box} box */
export function crosses(a, b, box) {
  const spans = [0, 1].map((axis) =>
    [box[axis], box[axis + 2]].map((side) => (side - a[axis]) / (b[axis] - a[axis] || 1e-9)),
  );
  const enters = Math.max(0, ...spans.map((span) => Math.min(...span)));
  return enters < Math.min(1, ...spans.map((span) => Math.max(...span)));
}

/** @param {CanvasRenderingContext2D} context @param {Box} box */
export function clipTo(context, [left, top, right, bottom]) {
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
}

/** A context of a canvas that is not in the page. */
export const scratchContext = () =>
  /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
