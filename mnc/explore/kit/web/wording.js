// What a picture says in words: its description for a screen reader, and its hint.
/** @import {Scale} from "./frame" */
/** @import {Picture} from "./picture.js" */
/** @import {Target} from "./targets.js" */
import { pointAt } from "./geometry.js";
import { KEYS } from "./keyboard.js";
import { dataAt, reading, written } from "./scales.js";

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${written(count, 16)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Picture} picture */
export function description({ options, viewport, targets }) {
  const panels = viewport
    .panelsAt()
    .reverse()
    .filter((number) => viewport.panel(number).zooms);
  const sentences = panels.map((number, place) => {
    const { title, x, y } = viewport.panel(number);
    const own = targets.filter((target) => target.panel === number);
    const bars = own.filter((target) => target.items.at).length;
    const clauses = [
      title,
      x?.label && y?.label ? `${y.label} against ${x.label}` : x?.label || y?.label,
      bars && counted(bars, "bar"),
      ...own
        .filter((target) => target.count && !target.items.at)
        .slice(0, 8)
        .map((target) => clause(target, x, y)),
    ];
    return `${panels.length > 1 ? `Panel ${place + 1}: ` : ""}${clauses.filter(Boolean).join("; ")}`;
  });
  return [options.title, ...sentences]
    .filter(Boolean)
    .map((text) => `${text}.`)
    .join(" ")
    .replace(/\s+/g, " ");
}

/** @param {Target} target @param {Scale | null} x @param {Scale | null} y */
function clause(target, x, y) {
  const { graph, names, joined, title, xy, prominence } = target.items;
  if (graph) {
    const edges = counted(
      (graph.pairs.length + graph.highlighted.length) / 2,
      graph.directed ? "arc" : "edge",
    );
    const leaders =
      names && prominence
        ? `, led by ${target.ranking.slice(0, 3).map(target.label).join(", ")}`
        : "";
    return `a network of ${counted(target.count, "node")} and ${edges}${leaders}`;
  }
  if (xy && x && y && (joined || target.count === 1)) {
    const [first, last] = [0, target.count - 1].map((i) => {
      const [u, v] = dataAt(target.viewport.panel(target.panel), pointAt(xy, i));
      return `${reading(y, v, 3)} at ${reading(x, u, 3)}`;
    });
    if (`${first}${last}`.includes("undefined")) return title;
    return target.count === 1
      ? `${title ?? "a point"}: ${first}`
      : `${title ?? "a curve"} from ${first} to ${last}`;
  }
  return `${counted(target.count, xy ? "point" : "shape")}${title ? ` for ${title}` : ""}`;
}

/** @param {Picture} picture */
export function hint(picture) {
  if (picture.byKeyboard) return KEYS;
  const touch = picture.device === "touch";
  const { targets, selected } = picture;
  if (picture.lassoing) return "Draw a loop around the nodes to select";
  const drags = {
    link: "drag from node to node to link",
    drop: "drag a node to move it",
    paint: "drag over nodes to paint",
  };
  const drag = Object.entries(drags).find(([kind]) => picture.answers(kind))?.[1];
  const untangles = targets.some((target) => target.items.graph?.movable);
  const tips = [
    selected.size > 1
      ? `${written(selected.size, 16)} selected`
      : `${touch ? "Tap" : "Point"} for details`,
    picture.options.picks && !touch && "click to choose",
    drag ?? (untangles && (touch ? "then drag to untangle" : "drag a node to untangle")),
    touch ? "pinch to zoom" : `${/Mac/.test(navigator.userAgent) ? "⌘" : "Ctrl"} + scroll to zoom`,
  ];
  return tips.filter(Boolean).join(" · ");
}
