// Draws a very large number of edges as their density, which a canvas would stroke for seconds.
/** @import {Edges, Numbers} from "./frame" */
import { scratchContext } from "./geometry.js";

export const CROWD = 50000;
const DARKEST = 230;
const sheet = scratchContext();

/** @param {CanvasRenderingContext2D} context @param {Edges} stroke @param {Numbers} xy */
export function drawCrowd(context, { pairs, line = [] }, xy) {
  const { width, height } = context.canvas;
  const { a: scale, e: left, f: top } = context.getTransform();
  const placed = new Float32Array(xy.length);
  for (let i = 0; i < xy.length; i++) placed[i] = scale * xy[i] + (i % 2 ? top : left);
  const counts = crossings(placed, pairs, width, height);
  let most = 8;
  for (let i = 0; i < counts.length; i++) most = Math.max(most, counts[i]);
  // On a logarithmic scale, one edge still shows beside a thousand.
  const shades = Uint8Array.from({ length: most + 1 }, (_, count) =>
    Math.round((DARKEST * Math.log1p(count)) / Math.log1p(most)),
  );
  const image = new ImageData(width, height);
  const { data } = image;
  for (let i = 0; i < counts.length; i++) {
    for (let channel = 0; channel < 3; channel++) data[4 * i + channel] = line[channel];
    data[4 * i + 3] = shades[counts[i]];
  }
  Object.assign(sheet.canvas, { width, height });
  sheet.putImageData(image, 0, 0);
  context.save();
  context.resetTransform();
  context.drawImage(sheet.canvas, 0, 0);
  context.restore();
}

/**
 * Count the edges that pass through each pixel.
 * @param {Float32Array} xy @param {Numbers} pairs @param {number} width @param {number} height
 */
function crossings(xy, pairs, width, height) {
  const counts = new Uint32Array(width * height);
  for (let i = 0; i < pairs.length; i += 2) {
    const x = xy[2 * pairs[i]];
    const y = xy[2 * pairs[i] + 1];
    const dx = xy[2 * pairs[i + 1]] - x || 1e-9;
    const dy = xy[2 * pairs[i + 1] + 1] - y || 1e-9;
    // The share of the way at which the edge comes into the canvas, and leaves it.
    const enters = Math.max(
      0,
      (dx > 0 ? -x : width - 1 - x) / dx,
      (dy > 0 ? -y : height - 1 - y) / dy,
    );
    const leaves = Math.min(
      1,
      (dx > 0 ? width - 1 - x : -x) / dx,
      (dy > 0 ? height - 1 - y : -y) / dy,
    );
    if (!(enters < leaves)) continue;
    const length = Math.max(Math.abs(dx), Math.abs(dy));
    // The walk is in whole numbers with 16 bits of fraction.
    let u = (65536 * (x + enters * dx + 0.5)) | 0;
    let v = (65536 * (y + enters * dy + 0.5)) | 0;
    const du = ((65536 * dx) / length) | 0;
    const dv = ((65536 * dy) / length) | 0;
    for (let steps = Math.round((leaves - enters) * length) | 0; steps > 0; steps--) {
      counts[(v >> 16) * width + (u >> 16)]++;
      u += du;
      v += dv;
    }
  }
  return counts;
}
