// The things in a frame that can be pointed at, and what each tells.
/** @import {Items, Layer, Numbers, Point} from "./frame" */
/** @import {Viewport} from "./viewport.js" */
/**
 * @typedef {object} Hit
 * @property {Target} target
 * @property {number} index An item, or with `edge`, an edge.
 * @property {number[]} [edge] The nodes at its ends.
 * @property {Point} [at] The place on screen, if it is not the item's own.
 */
import { cycled, distance, holds, nearestOn, pointAt, scratchContext } from "./geometry.js";
import { dataAt, reading, written } from "./scales.js";
import { colourAt, trace } from "./strokes.js";

// Among more edges than this the pointer is always on one, so they answer only if they have to.
const FEW_EDGES = 200;
const probe = scratchContext();

/** The items of one layer. */
export class Target {
  /** @type {Numbers | undefined} */
  #xy;
  /** @type {{path: Path2D, centre: Point, size: number, filled: boolean}[] | undefined} */
  #shapes;
  /** @type {number[] | undefined} */
  #ranking;

  /** @param {Layer} layer @param {Items} items @param {Viewport} viewport */
  constructor(layer, items, viewport) {
    this.layer = layer;
    this.items = items;
    this.viewport = viewport;
    this.panel = layer.panel ?? 0;
    /** Whether its items are somebody, and not only a place on a curve. */
    this.named = Boolean(items.names || items.graph);
  }

  /** Forget where the items were on screen. */
  moved() {
    this.#xy = undefined;
    this.#shapes = undefined;
  }

  /** The items' places on screen. */
  get xy() {
    const { xy } = this.items;
    this.#xy ??= xy
      ? this.viewport.place(this.layer, xy)
      : this.shapes.flatMap((shape) => shape.centre);
    return this.#xy;
  }

  get count() {
    return (this.items.xy ?? this.xy).length / 2;
  }

  get shapes() {
    this.#shapes ??= this.layer.strokes.flatMap((stroke) => {
      if (stroke.kind !== "paths" || this.items.xy) return [];
      const xy = this.viewport.place(this.layer, stroke.xy);
      return Array.from(stroke.ends, (end, i) => {
        const [path, start] = [new Path2D(), stroke.ends[i - 1] ?? 0];
        trace(path, xy, stroke.codes, start, end);
        let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
        for (let corner = start; corner < end; corner++) {
          const [x, y] = pointAt(xy, corner);
          if (stroke.codes?.[corner] === 79 || Number.isNaN(x + y)) continue;
          [left, right] = [Math.min(left, x), Math.max(right, x)];
          [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
        }
        const centre = [(left + right) / 2, (top + bottom) / 2];
        const filled = colourAt(stroke.fill, i) !== 0;
        return { path, centre, size: right - left + bottom - top, filled };
      });
    });
    return this.#shapes;
  }

  /** Where the first cell begins on screen, a cell's size, and how many there are across and down. */
  get grid() {
    const [image] = this.layer.strokes;
    if (image?.kind !== "image" || !image.cells) return null;
    const xy = this.viewport.place(this.layer, image.xy);
    const counts = [image.columns, image.pixels.length / 4 / image.columns];
    const size = counts.map((count, axis) => (xy[2 + axis] - xy[axis]) / count);
    return { start: pointAt(xy, 0), size, counts };
  }

  /** The border of a cell or a shape. @param {number} i */
  border(i) {
    if (!this.grid) return this.shapes[i].path;
    const { start, size, counts } = this.grid;
    const [column, row, path] = [i % counts[0], Math.floor(i / counts[0]), new Path2D()];
    path.rect(start[0] + column * size[0], start[1] + row * size[1], size[0], size[1]);
    return path;
  }

  /** The items, the most prominent first. */
  get ranking() {
    if (this.#ranking) return this.#ranking;
    const { prominence, graph } = this.items;
    const degrees = new Uint32Array(this.count);
    for (const ends of graph ? [graph.pairs, graph.highlighted] : [])
      for (const end of ends) degrees[end]++;
    const score = typeof prominence === "object" ? prominence : degrees;
    this.#ranking = [...degrees.keys()].sort((a, b) => (score[b] || 0) - (score[a] || 0));
    return this.#ranking;
  }

  /** @param {number} i */
  name = (i) => this.items.names?.[i] ?? String(i);

  /** @param {number} i */
  label = (i) =>
    this.items.labels?.[i] ?? this.items.names?.[i] ?? (this.items.graph ? `node ${i}` : "");

  /** @param {number} i */
  radius = (i) => cycled(this.items.radius, i) || 0;

  /** Whether an item is in view. @param {number} i */
  shows = (i) => holds(this.viewport.window(this.panel), pointAt(this.xy, i), 1);

  /** The items with one of these names. @param {Set<string>} names */
  called(names) {
    const found = [];
    for (let i = 0; this.named && names.size && i < this.count; i++)
      if (names.has(this.name(i))) found.push(i);
    return found;
  }

  /** The ends of the edges at a node, pair after pair. @param {number} node */
  edgesAt(node) {
    const { graph } = this.items;
    const ends = [];
    for (const pairs of graph ? [graph.pairs, graph.highlighted] : []) {
      for (let i = 0; i < pairs.length; i += 2) {
        if (pairs[i] === node || pairs[i + 1] === node) ends.push(pairs[i], pairs[i + 1]);
      }
    }
    return ends;
  }

  /**
   * Offer all that lies within reach of a point. Of two offers, the lower rank wins.
   * @param {Point} point @param {number} reach @param {boolean} everyEdge
   * @param {(rank: number, hit: Omit<Hit, "target">) => void} offer
   */
  search(point, reach, everyEdge, offer) {
    const { xy, items } = this;
    const told = this.named || Boolean(items.values?.length || items.labels);
    for (let i = 0; items.xy && i < xy.length / 2; i++) {
      const dx = xy[2 * i] - point[0];
      const radius = this.radius(i);
      if (Math.abs(dx) > radius + reach || (items.radius && !radius)) continue;
      const away = Math.hypot(dx, xy[2 * i + 1] - point[1]);
      const rank =
        (told ? 0 : radius ? 100 : 400) + (away <= radius ? away / radius : 1 + away - radius);
      if (away <= radius + reach) offer(rank, { index: i });
    }
    for (let i = 1; items.joined && i < xy.length / 2; i++) {
      const ends = [pointAt(xy, i - 1), pointAt(xy, i)];
      const at = nearestOn(ends[0], ends[1], point);
      if (!(distance(at, point) <= reach)) continue;
      const end = Number(distance(ends[1], at) < distance(ends[0], at));
      // Only a line with no marks and no names has values between its points.
      const between = !told && !items.radius && xy.length === 4;
      offer(450 + distance(at, point), { index: i - 1 + end, at: between ? at : undefined });
    }
    if (this.grid) {
      const { start, size, counts } = this.grid;
      const cell = point.map((value, axis) => Math.floor((value - start[axis]) / size[axis]));
      if (cell.every((place, axis) => place >= 0 && place < counts[axis]))
        offer(500, { index: cell[1] * counts[0] + cell[0], at: point });
    }
    probe.lineWidth = reach;
    this.shapes.forEach(({ path, size, filled }, index) => {
      const [x, y] = point;
      if (!(filled && probe.isPointInPath(path, x, y)) && !probe.isPointInStroke(path, x, y))
        return;
      offer((told || items.at ? 200 : 600) + size / 1e4, {
        index,
        at: items.at ? undefined : point,
      });
    });
    const { graph } = items;
    if (!graph || !(everyEdge || graph.values.length || graph.pairs.length <= 2 * FEW_EDGES))
      return;
    let index = 0;
    for (const pairs of [graph.pairs, graph.highlighted]) {
      for (let i = 0; i < pairs.length; i += 2, index++) {
        const [a, b] = [pairs[i], pairs[i + 1]];
        const [first, second] = [xy[2 * a] - point[0], xy[2 * b] - point[0]];
        if (Math.min(first, second) > reach || Math.max(first, second) < -reach) continue;
        const at = nearestOn(pointAt(xy, a), pointAt(xy, b), point);
        const away = distance(at, point);
        if (away <= 0.7 * reach) offer(300 + away, { index, edge: [a, b], at });
      }
    }
  }
}

/** @param {Viewport} viewport */
export function targetsOf(viewport) {
  return viewport.frame.layers.flatMap((layer) => {
    const { items } = layer;
    if (!items) return [];
    const tells = items.graph || items.names || items.labels || items.values?.length || items.title;
    return tells || viewport.panel(layer.panel ?? 0).x ? [new Target(layer, items, viewport)] : [];
  });
}

/** @param {Target[]} targets @param {Point} point @param {number} reach @returns {Hit | null} */
export function hitAt(targets, point, reach, everyEdge = false) {
  let [best, lowest] = [/** @type {Hit | null} */ (null), Infinity];
  for (const target of targets) {
    if (!holds(target.viewport.window(target.panel), point, reach)) continue;
    target.search(point, reach, everyEdge, (rank, hit) => {
      if (rank <= lowest) [best, lowest] = [{ target, ...hit }, rank];
    });
  }
  return best;
}

/** The name of what was hit, if it has one. @param {Hit | null} hit */
export const nameOf = (hit) =>
  hit?.target.named && !hit.edge ? hit.target.name(hit.index) : undefined;

/** @param {Hit} hit */
export const placeOf = (hit) => hit.at ?? pointAt(hit.target.xy, hit.index);

/** What to tell of a hit. @param {Hit} hit @returns {{heading: string, rows: string[][]}} */
export function told(hit) {
  const { target, index, edge } = hit;
  const { items, viewport } = target;
  const columns = (edge ? items.graph?.values : items.values) ?? [];
  const rows = columns
    .filter(([, column]) => index < column.length)
    .map(([label, column]) => [
      label,
      written(column[index], Number.isInteger(column[index]) ? 16 : 3),
    ]);
  if (edge)
    return { heading: edge.map(target.label).join(items.graph?.directed ? " → " : " – "), rows };
  const panel = viewport.panel(target.panel);
  if (!rows.length && items.graph)
    rows.push(["edges drawn", written(target.edgesAt(index).length / 2)]);
  if (!rows.length && panel.x && panel.y) {
    const own =
      items.xy && !hit.at
        ? pointAt(items.xy, index)
        : viewport.unzoomed(target.panel, placeOf(hit));
    const [x, y] = items.at ?? dataAt(panel, own);
    rows.push([panel.x.label || (panel.x.named ? "" : "x"), reading(panel.x, x)]);
    rows.push([panel.y.label || (panel.y.named ? "" : "y"), reading(panel.y, y)]);
  }
  return { heading: target.label(index) || (items.title ?? ""), rows };
}
