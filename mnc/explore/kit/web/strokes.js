// Draws the five kinds of stroke. Each function gets the points as zoom and dragging have placed them.
/** @import {Box, Edges, Marks, Numbers, Paths, Pen, Pixels, Stroke, Writing} from "./frame" */
import { CROWD, drawCrowd } from "./crowd.js";
import { cycled, scratchContext } from "./geometry.js";

export const FONT = 'system-ui, "Segoe UI", Helvetica, Arial, sans-serif';
const [MOVE, CURVE3, CURVE4, CLOSE] = [1, 3, 4, 79];
// A browser is slow to stroke one path that crosses itself a thousand times.
const EDGES_AT_ONCE = 16;

/** @param {CanvasRenderingContext2D} context @param {Stroke} stroke @param {Numbers} xy */
export function drawStroke(context, stroke, xy) {
  context.lineCap = stroke.cap ?? "round";
  context.lineJoin = stroke.join ?? "round";
  context.setLineDash([...(stroke.dash ?? [])]);
  if (stroke.kind === "paths") drawPaths(context, stroke, xy);
  else if (stroke.kind === "marks") drawMarks(context, stroke, xy);
  else if (stroke.kind === "edges") drawEdges(context, stroke, xy);
  else if (stroke.kind === "text") drawText(context, stroke, xy);
  else drawImage(context, stroke, xy);
}

/** Colour i as one number; 0 if there is none. @param {Numbers | undefined} bytes @param {number} i */
export function colourAt(bytes, i) {
  if (!bytes?.length) return 0;
  const at = (4 * i) % bytes.length;
  return (
    bytes[at + 3] &&
    (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]
  );
}

/** @param {number} colour */
export const css = (colour) => `#${(colour >>> 0).toString(16).padStart(8, "0")}`;

/**
 * Return a function that fills and outlines item i. To set a style is slow, so it remembers them.
 * @param {CanvasRenderingContext2D} context @param {Pen} pen
 */
function inker(context, pen) {
  let [lastFill, lastLine] = [0, 0];
  return (/** @type {number} */ i) => {
    const [fill, line, width] = [
      colourAt(pen.fill, i),
      colourAt(pen.line, i),
      cycled(pen.width, i),
    ];
    if (fill) {
      if (fill !== lastFill) context.fillStyle = css(fill);
      lastFill = fill;
      context.fill();
    }
    if (line && width) {
      if (line !== lastLine) context.strokeStyle = css(line);
      lastLine = line;
      context.lineWidth = width;
      context.stroke();
    }
  };
}

/**
 * Follow the points from `start` up to `end`. One that is no number lifts the pen.
 * @param {CanvasPath} path @param {Numbers} xy @param {Numbers | undefined} codes
 * @param {number} start @param {number} end
 */
export function trace(path, xy, codes, start, end) {
  let lifted = true;
  for (let i = start; i < end; i++) {
    const [code, x, y] = [codes?.[i], xy[2 * i], xy[2 * i + 1]];
    if (code === CLOSE) path.closePath();
    else if (Number.isNaN(x + y) || code === 0) lifted = true;
    else if (lifted || code === MOVE) {
      path.moveTo(x, y);
      lifted = false;
    } else if (code === CURVE3) {
      path.quadraticCurveTo(x, y, xy[2 * i + 2], xy[2 * i + 3]);
      i += 1;
    } else if (code === CURVE4) {
      path.bezierCurveTo(x, y, xy[2 * i + 2], xy[2 * i + 3], xy[2 * i + 4], xy[2 * i + 5]);
      i += 2;
    } else path.lineTo(x, y);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Paths} stroke @param {Numbers} xy */
function drawPaths(context, stroke, xy) {
  const ink = inker(context, stroke);
  const points = xy.length === 4 ? sharpened(context, xy, cycled(stroke.width, 0)) : xy;
  for (let i = 0; i < stroke.ends.length; i++) {
    context.beginPath();
    trace(context, points, stroke.codes, stroke.ends[i - 1] ?? 0, stroke.ends[i]);
    ink(i);
  }
}

/**
 * Put a level or upright line on the screen's own pixels.
 * @param {CanvasRenderingContext2D} context @param {Numbers} xy @param {number} width
 */
function sharpened(context, xy, width) {
  if (xy[0] !== xy[2] && xy[1] !== xy[3]) return xy;
  const density = context.getTransform().a;
  const half = (Math.max(1, Math.round(width * density)) % 2) / 2;
  return Array.from(xy, (value) => (Math.round(value * density - half) + half) / density);
}

/**
 * @param {CanvasRenderingContext2D} context @param {Marks} stroke @param {Numbers} xy
 * @param {number[]} [only] The marks to draw, if not all.
 */
export function drawMarks(context, stroke, xy, only) {
  const { shape } = stroke;
  const ink = inker(context, stroke);
  const corners = new Float32Array(shape?.xy.length ?? 0);
  for (let step = 0; step < (only?.length ?? xy.length / 2); step++) {
    const i = only ? only[step] : step;
    const [x, y, radius] = [xy[2 * i], xy[2 * i + 1], cycled(stroke.radius, i)];
    if (!(radius > 0) || Number.isNaN(x + y)) continue;
    context.beginPath();
    if (shape) {
      for (let c = 0; c < corners.length; c++) corners[c] = (c % 2 ? y : x) + radius * shape.xy[c];
      const isTick = stroke.tick && corners.length === 4;
      const points = isTick ? sharpened(context, corners, cycled(stroke.width, 0)) : corners;
      trace(context, points, shape.codes, 0, corners.length / 2);
    } else context.arc(x, y, radius, 0, 2 * Math.PI);
    ink(i);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Edges} stroke @param {Numbers} xy */
export function drawEdges(context, stroke, xy) {
  const { pairs, radius, loop = 0 } = stroke;
  const ink = inker(context, stroke);
  const inkHead = inker(context, { xy, fill: stroke.line });
  const alike = stroke.line?.length === 4 && stroke.width?.length === 1;
  const count = pairs.length / 2;
  if (alike && count > CROWD) return drawCrowd(context, stroke, xy);
  context.lineCap = alike ? "butt" : "round";
  context.beginPath();
  for (let i = 0; i < count; i++) {
    const [a, b] = [2 * pairs[2 * i], 2 * pairs[2 * i + 1]];
    context.moveTo(xy[a], xy[a + 1]);
    if (a === b) context.arc(xy[a], xy[a + 1] - loop, loop, Math.PI / 2, 2.5 * Math.PI);
    else if (!Number.isNaN(xy[a])) context.lineTo(xy[b], xy[b + 1]);
    if (alike && (i + 1) % EDGES_AT_ONCE && i + 1 < count) continue;
    ink(i);
    context.beginPath();
  }
  for (let i = 0; radius && i < count; i++) {
    const [a, b] = [2 * pairs[2 * i], 2 * pairs[2 * i + 1]];
    const [dx, dy] = [xy[b] - xy[a], xy[b + 1] - xy[a + 1]];
    const [length, rim] = [Math.hypot(dx, dy), cycled(radius, b / 2)];
    const size = Math.min(3 + 4 * cycled(stroke.width, i), 14, (length - rim) / 2);
    if (!(size > 2)) continue;
    const [u, v] = [dx / length, dy / length];
    const [x, y] = [xy[b] - rim * u, xy[b + 1] - rim * v];
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x - size * (u + 0.38 * v), y - size * (v - 0.38 * u));
    context.lineTo(x - size * (u - 0.38 * v), y - size * (v + 0.38 * u));
    inkHead(i);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Writing} stroke @param {Numbers} xy */
function drawText(context, stroke, xy) {
  context.save();
  context.translate(xy[0], xy[1]);
  context.rotate((-(stroke.angle ?? 0) * Math.PI) / 180);
  context.fillStyle = css(colourAt(stroke.fill, 0));
  context.textAlign = /** @type {const} */ (["left", "center", "right"])[2 * stroke.align];
  context.textBaseline = "alphabetic";
  for (const [text, x, y, size] of stroke.runs) {
    context.font = `${stroke.italic ? "italic" : ""} ${stroke.bold ? "bold" : ""} ${size}px ${FONT}`;
    context.fillText(text, x, y, 1.04 * stroke.length + 1);
  }
  context.restore();
}

/** The room that level text takes. @param {Writing} stroke @param {Numbers} xy @returns {Box} */
export function textBox(stroke, xy) {
  const size = stroke.runs[0]?.[3] ?? 0;
  return [xy[0], xy[1] - 0.8 * size, xy[0] + stroke.length, xy[1] + 0.2 * size];
}

/** @type {WeakMap<Pixels, HTMLCanvasElement>} */
const bitmaps = new WeakMap();

/** @param {CanvasRenderingContext2D} context @param {Pixels} stroke @param {Numbers} xy */
function drawImage(context, stroke, xy) {
  let bitmap = bitmaps.get(stroke);
  if (!bitmap) {
    const pixels = new ImageData(Uint8ClampedArray.from(stroke.pixels), stroke.columns);
    const own = scratchContext();
    bitmap = Object.assign(own.canvas, { width: pixels.width, height: pixels.height });
    own.putImageData(pixels, 0, 0);
    bitmaps.set(stroke, bitmap);
  }
  context.save();
  context.imageSmoothingEnabled = Boolean(stroke.smooth);
  context.transform(xy[2] - xy[0], 0, 0, xy[3] - xy[1], xy[0], xy[1]);
  context.drawImage(bitmap, 0, 0, 1, 1);
  context.restore();
}
