// Writes names beside items, the most prominent first, wherever they overprint nothing.
/** @import {Box} from "./frame" */
/** @import {Target} from "./targets.js" */
/** @typedef {{text: string, box: Box, size: number, ink: string, inside: boolean}} Name */
import { crosses, holds, overlap, pointAt } from "./geometry.js";
import { colourAt, FONT } from "./strokes.js";

// With no more items than this in view, all are named. Otherwise a few, and more on zooming.
const ALL_NAMED = 40;
const FEW = 8;
const MOST = 70;
const LONGEST = 26;
// Among more edges than this, a name finds no side that is clear of them.
const AVOIDED_EDGES = 400;
export const INK = "#1c2430";

/** The items to name when nothing is pointed at, and how many of them. @param {Target} target */
export function prominent(target) {
  const { items, viewport, panel } = target;
  const { k } = viewport.zoom(panel);
  const unasked = items.prominence !== undefined || (k >= 2 && items.xy && !items.joined);
  if (!unasked || !(items.names || items.labels)) return { candidates: [], most: 0 };
  const candidates = [];
  for (const i of target.ranking) if (target.shows(i) && candidates.push(i) >= 4 * MOST) break;
  const most = candidates.length <= ALL_NAMED ? ALL_NAMED : Math.min(MOST, Math.round(FEW * k));
  return { candidates: candidates.slice(0, 2 * most), most };
}

/**
 * @param {CanvasRenderingContext2D} context @param {Target} target
 * @param {{candidates: number[], most: number}} wanted
 * @param {Box[]} taken What must stay clear. The new names are added.
 * @param {number} size
 */
export function placeNames(context, target, wanted, taken, size) {
  const attempt = (/** @type {boolean} */ offEdges) =>
    placed(context, target, wanted, [...taken], size, offEdges);
  const sparse = (target.items.graph?.pairs.length ?? Infinity) <= 2 * AVOIDED_EDGES;
  let names = attempt(sparse);
  // To keep names off their edges is not worth the loss of one.
  if (sparse && names.length < Math.min(wanted.most, wanted.candidates.length))
    [names] = [names, attempt(false)].sort((a, b) => b.length - a.length);
  taken.push(...names.map(({ box }) => box));
  return names;
}

/**
 * @param {CanvasRenderingContext2D} context @param {Target} target
 * @param {{candidates: number[], most: number}} wanted @param {Box[]} taken @param {number} size
 * @param {boolean} offEdges Whether to prefer a side that the node's edges do not cross.
 */
function placed(context, target, { candidates, most }, taken, size, offEdges) {
  const names = /** @type {Name[]} */ ([]);
  const { room } = target.viewport.panel(target.panel);
  const marks = target.layer.strokes.find((stroke) => stroke.kind === "marks");
  const discs = candidates.map((i) => {
    const [[x, y], radius] = [pointAt(target.xy, i), 0.8 * target.radius(i)];
    return [x - radius, y - radius, x + radius, y + radius];
  });
  context.font = `500 ${size}px ${FONT}`;
  for (const [rank, i] of candidates.entries()) {
    const text = shortened(target.label(i));
    if (!text || (target.items.radius && !target.radius(i)) || !target.shows(i)) continue;
    const [[x, y], radius] = [pointAt(target.xy, i), target.radius(i)];
    const [w, h] = [context.measureText(text).width / 2 + 1, 0.56 * size];
    const [dx, dy] = [radius + w + 2, radius + h + 1];
    const fill = colourAt(marks?.fill, i);
    const fits = fill !== 0 && Math.hypot(w - 1, 0.3 * size) <= 1.06 * radius;
    const offsets = [
      [0, -dy],
      [dx, 0],
      [-dx, 0],
      [0, dy],
    ];
    const around = ([u, v] = [0, 0]) => [x + u - w, y + v - h, x + u + w, y + v + h];
    const isFree = (/** @type {Box} */ box) => !taken.some((other) => overlap(box, other));
    const inside = fits && isFree(around());
    const ends = offEdges ? target.edgesAt(i).filter((end) => end !== i) : [];
    const crossings = (/** @type {Box} */ box) =>
      ends.filter((end) => crosses([x, y], pointAt(target.xy, end), box)).length;
    const free = offsets
      .map((offset) => around([offset[0], offset[1]]))
      .filter((box) => holds(room, box, 4) && holds(room, box.slice(2), 4) && isFree(box))
      .sort((a, b) => crossings(a) - crossings(b));
    // A name may lie on lesser nodes, but on none that is named or soon will be.
    const covers = (/** @type {Box} */ box, count = discs.length) =>
      discs.slice(0, count).some((disc) => overlap(box, disc));
    const clear = free.find((box) => !covers(box));
    const box = inside
      ? around()
      : (clear ?? free.find((box) => !covers(box, Math.max(most, rank))));
    if (!box) continue;
    taken.push(box);
    const ink = inside && isDark(fill) ? "white" : INK;
    if (names.push({ text, box, size, ink, inside }) >= most) break;
  }
  return names;
}

/** @param {CanvasRenderingContext2D} context @param {Name[]} names */
export function drawNames(context, names) {
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  context.strokeStyle = "#ffffffe0";
  if (names.length) context.font = `500 ${names[0].size}px ${FONT}`;
  for (const { text, box, size, ink, inside } of names) {
    const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2 + 0.05 * size];
    context.lineWidth = size / 4;
    if (!inside) context.strokeText(text, x, y);
    context.fillStyle = ink;
    context.fillText(text, x, y);
  }
}

/** @param {string} text */
function shortened(text) {
  const letters = [...text.replace(/\s+/g, " ")];
  return letters.length > LONGEST ? `${letters.slice(0, LONGEST - 1).join("")}…` : letters.join("");
}

/** Whether a colour is dark on white paper. @param {number} colour */
function isDark(colour) {
  const [r, g, b, a] = [24, 16, 8, 0].map((shift) => ((colour >>> shift) & 255) / 255);
  return a * (1 - (0.3 * r + 0.59 * g + 0.11 * b)) > 0.45;
}
