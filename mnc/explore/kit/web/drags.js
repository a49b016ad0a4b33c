// What a drag means, whether a pointer or the keyboard makes it.
/** @import {Point} from "./frame" */
/** @import {Picture} from "./picture.js" */
/** @import {Hit} from "./targets.js" */
/** @typedef {{kind: string, move: (to: Point) => void, end: (at: Point) => void}} Drag */
import { clamp, distance, pointAt, scratchContext } from "./geometry.js";
import { hitAt, nameOf, placeOf } from "./targets.js";

/** What dragging an item does, if anything. @param {Picture} picture @param {Hit | null} hit */
export function dragKind(picture, hit) {
  if (!hit?.target.items.xy || nameOf(hit) === undefined) return undefined;
  const answered = ["link", "drop", "paint"].find((kind) => picture.answers(kind));
  return answered ?? (hit.target.items.graph?.movable ? "untangle" : undefined);
}

/**
 * @param {Picture} picture @param {Hit | null} hit @param {Point} from
 * @param {boolean} lasso Whether a lasso was asked for.
 * @returns {Drag | null}
 */
export function beginDrag(picture, hit, from, lasso) {
  const panels = picture.viewport.panelsAt(from, 8);
  const panel = hit?.target.panel ?? panels[0];
  const kind = lasso ? undefined : dragKind(picture, hit);
  if (hit && kind === "link") return link(picture, hit);
  if (hit && (kind === "drop" || kind === "untangle")) return carry(picture, hit, from, kind);
  const zoomed = panels.some((each) => picture.viewport.zooms.has(each));
  if (!kind && !lasso && zoomed) return pan(picture, panels, from);
  if (!picture.targets.some((target) => target.named && target.panel === panel)) return null;
  return (!lasso && picture.answers("paint") ? paint : enclose)(picture, panel, from);
}

/** @param {Picture} picture @param {number[]} panels @param {Point} from @returns {Drag} */
function pan(picture, panels, from) {
  let last = from;
  picture.point(null);
  const move = (/** @type {Point} */ to) => {
    picture.zoom(panels, 1, to, [to[0] - last[0], to[1] - last[1]]);
    last = to;
  };
  return { kind: "pan", move, end: move };
}

/** @param {Picture} picture @param {Hit} hit @param {Point} from @param {string} kind @returns {Drag} */
function carry(picture, hit, from, kind) {
  const { panel, items } = hit.target;
  const [node, home] = [hit.target.name(hit.index), pointAt(items.xy ?? [], hit.index)];
  const grip = placeOf(hit).map((value, axis) => value - from[axis]);
  const place = (/** @type {Point} */ to) => {
    const { room } = picture.viewport.panel(panel);
    const held = to.map((value, axis) => clamp(value + grip[axis], room[axis], room[axis + 2]));
    return picture.viewport.unzoomed(panel, held);
  };
  const move = (/** @type {Point} */ to) => {
    picture.displace(
      panel,
      node,
      place(to).map((value, axis) => value - home[axis]),
    );
  };
  const end = (/** @type {Point} */ at) => {
    if (kind !== "drop") return;
    picture.lend(panel, node);
    picture.options.onGesture?.({ kind, panel, node, at: place(at) });
  };
  return { kind, move, end };
}

/** @param {Picture} picture @param {Point} point @param {number} panel */
function nodeAt(picture, point, panel) {
  const nodes = picture.targets.filter(
    (target) => target.named && target.items.xy && target.panel === panel,
  );
  const hit = hitAt(nodes, point, picture.reach);
  return hit?.edge ? null : hit;
}

/** @param {Picture} picture @param {Hit} hit @returns {Drag} */
function link(picture, hit) {
  const { panel } = hit.target;
  const move = (/** @type {Point} */ to) => {
    const other = nodeAt(picture, to, panel);
    picture.trail = {
      kind: "link",
      points: [placeOf(hit), other ? placeOf(other) : to],
      crossed: [hit],
    };
    picture.point(other);
  };
  const end = (/** @type {Point} */ to) => {
    const [node, other] = [nameOf(hit), nameOf(nodeAt(picture, to, panel))];
    const at = picture.viewport.unzoomed(panel, to);
    if (other !== undefined && other !== node)
      picture.options.onGesture?.({ kind: "link", panel, node, other, at });
  };
  return { kind: "link", move, end };
}

/** @param {Picture} picture @param {number} panel @param {Point} from @returns {Drag} */
function paint(picture, panel, from) {
  const trail = { kind: "paint", points: [from], crossed: /** @type {Hit[]} */ ([]) };
  const nodes = /** @type {string[]} */ ([]);
  const touch = (/** @type {Point} */ point) => {
    const hit = nodeAt(picture, point, panel);
    const name = nameOf(hit);
    if (!hit || name === undefined || nodes.includes(name)) return;
    nodes.push(name);
    trail.crossed.push(hit);
  };
  touch(from);
  const move = (/** @type {Point} */ to) => {
    // A quick stroke reports few points, and must not jump over a node.
    const last = trail.points[trail.points.length - 1];
    const steps = picture.byKeyboard ? 1 : Math.ceil(distance(last, to) / picture.reach);
    for (let i = 1; i <= steps; i++)
      touch(last.map((value, axis) => value + ((to[axis] - value) * i) / steps));
    trail.points.push(to);
    picture.trail = trail;
    picture.point(null);
  };
  const end = (/** @type {Point} */ to) => {
    const at = picture.viewport.unzoomed(panel, to);
    if (nodes.length)
      picture.options.onGesture?.({ kind: "paint", panel, node: nodes[0], nodes, at });
  };
  return { kind: "paint", move, end };
}

/** @param {Picture} picture @param {number} panel @param {Point} from @returns {Drag} */
function enclose(picture, panel, from) {
  const points = [from];
  const move = (/** @type {Point} */ to) => {
    points.push(to);
    picture.trail = { kind: "lasso", points, crossed: [] };
    picture.point(null);
  };
  const end = () => {
    const loop = scratchContext();
    for (const [x, y] of points) loop.lineTo(x, y);
    const names = [];
    for (const target of picture.targets) {
      for (
        let i = 0;
        target.named && target.items.xy && target.panel === panel && i < target.count;
        i++
      ) {
        const [x, y] = pointAt(target.xy, i);
        if (target.shows(i) && loop.isPointInPath(x, y, "evenodd")) names.push(target.name(i));
      }
    }
    picture.choose(names);
  };
  return { kind: "lasso", move, end };
}
