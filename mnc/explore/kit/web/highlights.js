// What lies over the frame: the lit item with its neighbours and twins, the selection, and names.
/** @import {Box, Stroke} from "./frame" */
/** @import {Picture} from "./picture.js" */
/** @import {Hit, Target} from "./targets.js" */
import { clipTo, pointAt } from "./geometry.js";
import { drawNames, INK, placeNames, prominent } from "./names.js";
import { drawEdges, drawMarks } from "./strokes.js";
import { nameOf, placeOf } from "./targets.js";

const ACCENT = "#0072b2";
const NAMED_NEIGHBOURS = 16;

/**
 * What lights up in a target: the item itself or its twins, their edges, and those around them.
 * @param {Target} target @param {Hit | null} hit
 */
function litIn(target, hit) {
  if (!hit) return { own: [], ends: [], around: [] };
  if (hit.edge) {
    const around = target.called(new Set(hit.edge.map(hit.target.name)));
    return { own: [], ends: target === hit.target ? hit.edge : [], around };
  }
  const name = nameOf(hit);
  // Nodes that nobody named are known by their numbers, which mean nothing elsewhere.
  const twins = name !== undefined && target.items.names && hit.target.items.names;
  const own = twins ? target.called(new Set([name])) : target === hit.target ? [hit.index] : [];
  const ends = own.flatMap((i) => target.edgesAt(i));
  const members = target.called(new Set(hit.target.items.members?.[hit.index]));
  const holders = target.items.members?.flatMap((group, i) =>
    name && group.includes(name) ? [i] : [],
  );
  return { own, ends, around: [...new Set([...ends, ...members, ...(holders ?? [])])] };
}

/**
 * @param {CanvasRenderingContext2D} context @param {Picture} picture
 * @param {Box[]} written The room that the frame's own text takes.
 * @param {number} pixel The size of one of the page's pixels.
 */
export function drawHighlights(context, picture, written, pixel) {
  const { viewport, pointed, targets } = picture;
  const lit = targets.map((target) => ({ target, ...litIn(target, pointed) }));
  const veiled = new Set();
  for (const { target, own, around } of lit) {
    const standsOut = target.items.graph
      ? own.length + around.length
      : around.length && target.items.xy;
    // After a move the pointer is still on its node, and a veil would hide what the move did.
    const played = picture.options.gestures?.length;
    if (standsOut && !played && !pointed?.edge && !picture.trail) veiled.add(target.panel);
  }
  context.setLineDash([]);
  context.fillStyle = "#ffffffa8";
  for (const panel of veiled) {
    const [left, top, right, bottom] = viewport.window(panel);
    context.fillRect(left, top, right - left, bottom - top);
  }
  const taken = [...written];
  const size = Math.max(9 * viewport.frame.point, 10.5 * pixel);
  const names = [];
  const offered = new Set();
  for (const { target, own, ends, around } of lit) {
    const chosen = target.called(picture.selected);
    if (own.length + around.length + chosen.length) {
      context.save();
      clipTo(
        context,
        viewport.panel(target.panel).room.map((side, i) => side + (i < 2 ? -6 : 6)),
      );
      drawLit(context, target, ends, [...around, ...own]);
      // Members have no lit edge that leads to them, and may be small and grey.
      const held = pointed?.target.items.members && pointed.target !== target;
      if (!target.items.xy || pointed?.edge || held)
        outline(context, target, around, INK, 1.2 * pixel);
      outline(context, target, chosen, ACCENT, (chosen.length > 20 ? 1.2 : 2.2) * pixel);
      if (pointed?.at && target === pointed.target && target.items.xy && !pointed.edge) {
        ring(context, placeOf(pointed), 4 * pixel, INK, 2 * pixel);
      } else outline(context, target, own, INK, 2 * pixel);
      context.restore();
    }
    if (picture.options.names === false || !(target.items.names || target.items.labels)) continue;
    let wanted = prominent(target);
    if (veiled.has(target.panel) && target.items.xy) {
      const near = new Set(around);
      const candidates = [...new Set([...own, ...target.ranking.filter((i) => near.has(i))])];
      wanted = {
        candidates: candidates.slice(0, 60),
        most: Math.max(NAMED_NEIGHBOURS, wanted.most),
      };
    } else if (veiled.has(target.panel)) continue;
    else if (target.items.xy && !target.items.joined) {
      const first = target.items.graph || target.items.prominence ? chosen.slice(0, 5) : [];
      wanted = {
        candidates: [...new Set([...first, ...wanted.candidates])],
        most: wanted.most + first.length,
      };
    }
    // A node with a cross or a ring on it is two items, and gets one name.
    wanted.candidates = wanted.candidates.filter((i) => {
      const spot = `${target.name(i)} ${pointAt(target.xy, i).map(Math.round)}`;
      return !offered.has(spot) && offered.add(spot);
    });
    // The pointer's label already has this name, and would cover half of it.
    const labelled = target === pointed?.target && !pointed.edge ? target.label(pointed.index) : "";
    const placed = placeNames(context, target, wanted, taken, size);
    names.push(...placed.filter(({ inside, text }) => inside || text !== labelled));
  }
  drawNames(context, names);
  if (picture.trail) drawTrail(context, picture.trail, pixel);
  return names;
}

/** @param {CanvasRenderingContext2D} context @param {Target} target @param {number[]} ends @param {number[]} nodes */
function drawLit(context, target, ends, nodes) {
  const { xy, items, viewport } = target;
  if (!items.xy) return;
  const thin = viewport.frame.point * (ends.length > 120 ? 0.6 : 1.2);
  const radius = items.graph?.directed ? (items.radius ?? [0]) : undefined;
  const strokes = viewport.frame.layers.flatMap((layer) =>
    layer.panel === target.panel ? layer.strokes : [],
  );
  const width = litWidths(strokes, ends, thin);
  const loop = strokes.find((stroke) => stroke.kind === "edges")?.loop;
  drawEdges(
    context,
    { kind: "edges", xy, pairs: ends, line: [28, 36, 48, 210], width, radius, loop },
    xy,
  );
  const marks = target.layer.strokes.find((stroke) => stroke.kind === "marks");
  if (marks?.xy.length === xy.length) drawMarks(context, marks, xy, nodes);
  else if (items.graph) outline(context, target, nodes, INK, thin);
}

/** Edges keep the widths that show their weights. @param {Stroke[]} strokes @param {number[]} ends @param {number} thin */
function litWidths(strokes, ends, thin) {
  const [lit, widths] = [new Set(ends), new Map()];
  for (const stroke of ends.length ? strokes : []) {
    if (stroke.kind !== "edges" || !stroke.width || stroke.width.length < 2) continue;
    for (let i = 0; i < stroke.width.length; i++)
      if (lit.has(stroke.pairs[2 * i]))
        widths.set(String(pointAt(stroke.pairs, i)), stroke.width[i]);
  }
  const count = widths.size ? ends.length / 2 : 1;
  return Array.from({ length: count }, (_, i) =>
    Math.max(thin, widths.get(String(pointAt(ends, i))) ?? 0),
  );
}

/** @param {CanvasRenderingContext2D} context @param {Target} target @param {number[]} items @param {string} colour @param {number} width */
function outline(context, target, items, colour, width) {
  for (const i of items) {
    if (!target.items.xy) {
      Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
      context.stroke(target.border(i));
    } else if (target.shows(i)) {
      const radius = Math.max(target.radius(i) + 1.2 * width, 2.2 * width);
      ring(context, pointAt(target.xy, i), radius, colour, width);
    }
  }
}

/** @param {CanvasRenderingContext2D} context @param {number[]} centre @param {number} radius @param {string} colour @param {number} width */
function ring(context, [x, y], radius, colour, width) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: "white", lineWidth: 1.8 * width }).stroke();
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
}

/** @param {CanvasRenderingContext2D} context @param {NonNullable<Picture["trail"]>} trail @param {number} pixel */
function drawTrail(context, { kind, points, crossed }, pixel) {
  context.save();
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  Object.assign(context, { lineCap: "round", lineJoin: "round", fillStyle: `${ACCENT}18` });
  context.strokeStyle = kind === "paint" ? `${ACCENT}40` : ACCENT;
  context.lineWidth = pixel * (kind === "paint" ? 14 : kind === "link" ? 2.5 : 1.5);
  if (kind === "lasso") {
    context.closePath();
    context.fill("evenodd");
    context.setLineDash([4 * pixel, 4 * pixel]);
  }
  context.stroke();
  context.restore();
  for (const { target, index } of crossed) outline(context, target, [index], ACCENT, 2 * pixel);
}
