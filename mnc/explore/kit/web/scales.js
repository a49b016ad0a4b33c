// Reads values off an axis, and gives a zoomed axis fresh ticks.
/** @import {Panel, Point, Scale} from "./frame" */
/** @import {Viewport} from "./viewport.js" */
import { clamp } from "./geometry.js";
import { FONT } from "./strokes.js";

/** @param {number | string | null | undefined} value */
export function written(value, digits = 3) {
  if (typeof value !== "number") return value ?? "none";
  if (Number.isNaN(value)) return "undefined";
  const size = Math.abs(value);
  if (size && size < 1e-5) return value.toExponential(digits - 1).replaceAll("-", "−");
  const precision =
    size >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits };
  const useGrouping = size >= 1e4; // A year has no comma.
  return (value + 0).toLocaleString("en", { ...precision, useGrouping }).replace("-", "−");
}

/** The value at a fraction of an axis. @param {Scale} scale @param {number} fraction */
function valueAt({ stops, kind }, fraction) {
  const place = fraction * (stops.length - 1);
  const i = clamp(Math.floor(place), 0, stops.length - 2);
  const [low, high] = [stops[i], stops[i + 1]];
  return kind === "log" ? low * (high / low) ** (place - i) : low + (high - low) * (place - i);
}

/** @param {Scale} scale @param {number} value */
function fractionAt(scale, value) {
  const sign = Math.sign(scale.stops[1] - scale.stops[0]);
  let [low, high] = [-0.01, 1.01];
  for (let step = 0; step < 30; step++) {
    const middle = (low + high) / 2;
    if (sign * (valueAt(scale, middle) - value) < 0) low = middle;
    else high = middle;
  }
  return low;
}

/** @param {Panel} panel @param {Point} point */
const fractions = ({ box }, [x, y]) => [
  (x - box[0]) / (box[2] - box[0]),
  (box[3] - y) / (box[3] - box[1]),
];

/** The data at a point of the frame, less the error of its pixels. @param {Panel} panel @param {Point} point */
export function dataAt(panel, point) {
  return fractions(panel, point).map((fraction, axis) => {
    const scale = axis ? panel.y : panel.x;
    if (!scale) return Number.NaN;
    const value = valueAt(scale, fraction);
    const grain = 10 ** Math.floor(Math.log10(Math.abs(valueAt(scale, fraction + 3e-5) - value)));
    return Number((Math.round(value / grain) * grain).toPrecision(12));
  });
}

/** A value as its axis would write it. @param {Scale} scale @param {number} value */
export function reading(scale, value, digits = 4) {
  const ticks = (scale.named ?? []).filter(([, text]) => text && !text.includes("$"));
  const number = (/** @type {string} */ text) => Number(text.replaceAll(",", "").replace("−", "-"));
  if (ticks.some(([at, text]) => number(text) !== at)) {
    // The ticks stand for something else than their places: for words, or for other numbers.
    const [near, next] = ticks.toSorted((a, b) => Math.abs(a[0] - value) - Math.abs(b[0] - value));
    const share = next ? (value - near[0]) / (next[0] - near[0]) : 0;
    const between = number(near[1]) + share * (number(next?.[1] ?? "") - number(near[1]));
    if (share && Number.isFinite(between)) return `about ${written(between, 2)}`;
    return `${Math.abs(value - near[0]) < 0.5 ? "" : "near "}${near[1].replaceAll("\n", " ")}`;
  }
  return scale.percent ? `${written(100 * value, digits)}%` : written(value, digits);
}

/** Round values between two ends. @param {Scale} scale @param {number} low @param {number} high */
function roundValues(scale, low, high) {
  if (scale.named) return scale.named.map(([value]) => value);
  if (scale.kind !== "linear" && high > 8 * Math.max(low, scale.kind === "log" ? 0 : 1)) {
    const first = low > 0 ? Math.floor(Math.log10(low)) : 0;
    const powers = Array.from(
      { length: Math.log10(high) - first + 1 },
      (_, i) => 10 ** (first + i),
    );
    return [0, ...[1, 5, 2].flatMap((digit) => powers.map((power) => digit * power))];
  }
  const power = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = power * ([1, 2, 5].find((digit) => (high - low) / (digit * power) <= 6) ?? 10);
  return Array.from({ length: 8 }, (_, i) => (Math.ceil(low / step) + i) * step);
}

/** @param {CanvasRenderingContext2D} context @param {Viewport} viewport @param {number} number */
export function drawTicks(context, viewport, number) {
  const panel = viewport.panel(number);
  const [left, top, right, bottom] = panel.box;
  const { point } = viewport.frame;
  const [from, to] = [
    [left, bottom],
    [right, top],
  ].map((corner) => fractions(panel, viewport.unzoomed(number, corner)));
  context.font = `${11 * point}px ${FONT}`;
  context.fillStyle = "black";
  [panel.x, panel.y].forEach((scale, axis) => {
    if (!scale) return;
    const ends = [valueAt(scale, from[axis]), valueAt(scale, to[axis])];
    const taken = /** @type {number[]} */ ([]);
    context.textAlign = axis ? "right" : "center";
    context.textBaseline = axis ? "middle" : "top";
    for (const value of roundValues(scale, Math.min(...ends), Math.max(...ends))) {
      const along = (fractionAt(scale, value) - from[axis]) / (to[axis] - from[axis]);
      const at = axis ? bottom - along * (bottom - top) : left + along * (right - left);
      const text = reading(scale, value, 7);
      const room = axis ? 14 * point : context.measureText(text).width + 8 * point;
      if (along < -1e-4 || along > 1.0001 || taken.some((other) => Math.abs(other - at) < room))
        continue;
      taken.push(at);
      if (axis) context.fillRect(left - 3.5 * point, at - 0.4 * point, 3.5 * point, 0.8 * point);
      else context.fillRect(at - 0.4 * point, bottom, 0.8 * point, 3.5 * point);
      context.fillText(text, axis ? left - 6 * point : at, axis ? at : bottom + 7 * point);
    }
  });
}
