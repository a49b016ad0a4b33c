// Says what colours, sizes and widths stand for. A click on a group selects it.
/** @import {Numbers} from "../../kit/web/frame" */
/** @import {Picture} from "../../kit/web/picture.js" */
/** @import {Target} from "../../kit/web/targets.js" */
/**
 * @typedef {object} Key
 * @property {string} colouredBy
 * @property {string} sizedBy
 * @property {string} widenedBy
 * @property {{number: number, name: string, colour: string, size: number}[]} [groups]
 * @property {Numbers} [groupOf] Each node's group number.
 * @property {number} [unlisted] How many groups are too small to be listed.
 * @property {{colours: string[], ticks: [number, string][]}} [scale]
 */
import { add } from "../../kit/web/chrome.js";
import { scratchContext } from "../../kit/web/geometry.js";
import { INK } from "../../kit/web/names.js";
import { FONT } from "../../kit/web/strokes.js";

/** @param {HTMLElement} parent @param {Key} key @param {Picture} picture @param {Target} nodes */
export function addLegend(parent, key, picture, nodes) {
  const legend = Object.assign(add("div", parent, "mnc-legend"), { role: "group" });
  legend.ariaLabel = "Legend";
  const { groups = [], groupOf = [], scale } = key;
  if (key.colouredBy) add("b", legend, "", key.colouredBy);
  for (const { number, name, colour, size } of groups) {
    const button = Object.assign(add("button", legend), { type: "button" });
    button.title = `Select ${name}`;
    add("i", button).style.background = colour;
    add("span", button, "", name).dir = "auto";
    add("small", button, "", `(${size.toLocaleString("en")})`);
    button.onclick = ({ shiftKey }) => {
      const names = [...groupOf].flatMap((group, i) => (group === number ? [nodes.name(i)] : []));
      const again = names.length === picture.selected.size && picture.selected.has(names[0]);
      picture.choose(shiftKey ? [...picture.selected, ...names] : again ? [] : names);
    };
  }
  if (key.unlisted) add("span", legend, "", `and ${key.unlisted.toLocaleString("en")} more`);
  if (scale) {
    const bar = add("div", legend, "mnc-scale");
    bar.style.background = `linear-gradient(to right, ${scale.colours})`;
    for (const [place, text] of scale.ticks)
      add("span", bar, "", text).style.left = `${100 * place}%`;
  }
  if (sizes(key)) add("div", parent, "mnc-view-key", sizes(key));
}

/** @param {Key} key */
const sizes = ({ sizedBy, widenedBy }) =>
  [sizedBy && `Larger dots: higher ${sizedBy}.`, widenedBy && `Wider edges: higher ${widenedBy}.`]
    .filter(Boolean)
    .join(" ");

/** Return a picture with the legend under it. @param {HTMLCanvasElement} picture @param {Key} key */
export function withLegend(picture, key) {
  const [context, em] = [scratchContext(), picture.width / 75];
  const style = { font: `${em}px ${FONT}`, textBaseline: "middle" };
  const entries = [
    { text: key.colouredBy && `${key.colouredBy}:`, colour: "" },
    ...(key.groups ?? []).map(({ name, colour }) => ({ text: name, colour })),
    { text: key.unlisted ? `and ${key.unlisted.toLocaleString("en")} more` : "", colour: "" },
    ...(key.scale?.ticks ?? []).map(([place, text]) => ({ text, colour: shade(key, place) })),
    { text: sizes(key), colour: "" },
  ].filter(({ text, colour }) => text || colour);
  if (!entries.length) return picture;
  Object.assign(context, style);
  let [x, y] = [em, picture.height + em];
  const placed = entries.map((entry) => {
    const width = context.measureText(entry.text).width + em * (entry.colour ? 2.4 : 1.2);
    if (x > em && x + width > picture.width) [x, y] = [em, y + 1.6 * em];
    x += width;
    return { ...entry, left: x - width, middle: y };
  });
  Object.assign(context.canvas, { width: picture.width, height: y + 1.5 * em });
  Object.assign(context, style, { fillStyle: "white" }).fillRect(0, 0, picture.width, y + 2 * em);
  context.drawImage(picture, 0, 0);
  for (const { text, colour, left, middle } of placed) {
    context.beginPath();
    context.arc(left + em / 2, middle, 0.45 * em, 0, 2 * Math.PI);
    if (colour) Object.assign(context, { fillStyle: colour }).fill();
    context.fillStyle = INK;
    context.fillText(text, left + (colour ? 1.2 * em : 0), middle);
  }
  return context.canvas;
}

/** The colour at a share of the scale. @param {Key} key @param {number} place */
function shade({ scale }, place) {
  const colours = scale?.colours ?? [];
  const at = place * (colours.length - 1);
  const [low, high] = [colours[Math.floor(at)], colours[Math.ceil(at)]];
  return `color-mix(in srgb, ${low}, ${high} ${100 * (at % 1)}%)`;
}
