// A canvas that shows frames, and that can be pointed at, zoomed and untangled with no kernel.
/** @import {Frame, Options, Point} from "./frame" */
/** @import {Name} from "./names.js" */
/** @import {Hit, Target} from "./targets.js" */
import { add, Chrome } from "./chrome.js";
import { clamp, pointAt } from "./geometry.js";
import { drawHighlights } from "./highlights.js";
import { followKeyboard, KEYS } from "./keyboard.js";
import { followPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { hitAt, nameOf, placeOf, targetsOf } from "./targets.js";
import { Viewport } from "./viewport.js";
import { description } from "./wording.js";

// A frame that takes longer to draw is stretched while one zooms, and drawn again at rest.
const QUICK_MS = 9;
const REST_MS = 120;
// How long a dropped node waits for the frame that puts it there.
const LOAN_MS = 1500;

export class Picture {
  viewport = new Viewport();
  /** @type {Target[]} */
  targets = [];
  /** @type {Hit | null} */
  pointed = null;
  /** @type {Set<string>} */
  selected = new Set();
  /** The names that are written now. @type {Name[]} */
  names = [];
  /** The line that a drag is drawing. @type {{kind: string, points: Point[], crossed: Hit[]} | null} */
  trail = null;
  lassoing = false;
  device = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  #outdated = false;
  #request = 0;
  #rest = 0;
  #loanEnds = () => {};

  /** @param {HTMLElement} element @param {Options} options Can be changed later. */
  constructor(element, options) {
    this.options = options;
    this.root = add("div", element, "mnc-canvas");
    const stage = add("div", this.root, "mnc-paper");
    this.canvas = Object.assign(add("canvas", stage), { tabIndex: 0, role: "img", picture: this });
    this.canvas.setAttribute("aria-description", KEYS);
    this.screen = new Screen(stage, this.canvas, this.viewport);
    this.chrome = new Chrome(this);
    this.screen.fit();
    followPointer(this);
    followKeyboard(this);
    let size = "";
    this.resizing = new ResizeObserver(() => {
      const before = size;
      size = `${stage.clientWidth} ${stage.clientHeight} ${devicePixelRatio}`;
      if (size !== before) requestAnimationFrame(() => this.#refit());
    });
    this.resizing.observe(stage);
    this.#followDensity();
  }

  /** Show a frame. Zoom, dragged nodes and the selection stay. @param {Frame} frame */
  show(frame) {
    const [pointed, name] = [this.pointed, nameOf(this.pointed)];
    this.viewport.frame = frame;
    this.targets = targetsOf(this.viewport);
    this.#loanEnds();
    this.pointed = pointed && name !== undefined ? this.find(name, pointed.target.panel) : null;
    this.canvas.ariaLabel = description(this);
    this.#placeDragged();
    this.#refit();
  }

  /** Mark these names as selected. @param {Iterable<string>} names */
  select(names) {
    this.selected = new Set(names);
    this.repaint();
  }

  /** The item of a name, if it is drawn. @param {string} name @param {number} [panel] @returns {Hit | null} */
  find(name, panel) {
    for (const target of this.targets.toSorted(
      (a, b) => Number(!a.items.graph) - Number(!b.items.graph),
    )) {
      const [index] =
        (panel ?? target.panel) === target.panel ? target.called(new Set([name])) : [];
      if (index !== undefined) return { target, index };
    }
    return null;
  }

  /** Where an item is in the window. @param {string} name @param {number} [panel] */
  locate(name, panel) {
    const hit = this.find(name, panel);
    return hit && this.screen.toPage(placeOf(hit));
  }

  /** Light an item and show its label, or with null, none. @param {Hit | null} hit */
  point(hit) {
    const before = this.pointed;
    this.pointed = hit;
    const same = hit?.target === before?.target && hit?.index === before?.index;
    if (!same || hit?.at || before?.at || this.trail) this.repaint();
  }

  /** @param {number[]} panels @param {number} factor @param {Point} about @param {Point} [shift] */
  zoom(panels, factor, about, shift) {
    for (const panel of panels) this.viewport.adjust(panel, factor, about, shift);
    if (this.pointed?.at || !this.byKeyboard) this.pointed = null;
    this.#moved();
  }

  /** Zoom on what is pointed at or selected, or else on the middle of each panel. @param {number} factor */
  zoomStep(factor) {
    const hit =
      this.pointed ?? (this.selected.size === 1 ? this.find([...this.selected][0]) : null);
    if (hit && factor > 1) return this.zoom([hit.target.panel], factor, placeOf(hit));
    const networks = this.targets
      .filter((target) => target.items.graph)
      .map((target) => target.panel);
    for (const panel of new Set(
      networks.length && factor > 1 ? networks : this.viewport.panelsAt(),
    )) {
      const { box } = this.viewport.panel(panel);
      this.zoom([panel], factor, [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2]);
    }
  }

  /** Undo zooming and dragging. */
  reset() {
    this.viewport.zooms.clear();
    this.viewport.drags.clear();
    this.#placeDragged();
    this.#refit();
  }

  /** Download the view as a PNG file, at least 2,400 pixels wide. */
  save() {
    const stage = Object.assign(document.createElement("div"), {
      style: "position:fixed;top:100vh",
    });
    stage.style.width = `${Math.max(2400 / devicePixelRatio, 600)}px`;
    const screen = new Screen(
      document.body.appendChild(stage),
      document.createElement("canvas"),
      this.viewport,
    );
    screen.fit();
    stage.remove();
    this.point(null);
    screen.paint(true, (context) => drawHighlights(context, this, screen.written, 1));
    const download = `${(this.options.title || "picture").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim()}.png`;
    Object.assign(document.createElement("a"), {
      download,
      href: (this.options.finish?.(screen.canvas) ?? screen.canvas).toDataURL(),
    }).click();
  }

  /** Take the picture out of the page. */
  remove() {
    this.resizing.disconnect();
    this.root.remove();
  }

  // The rest is for the modules that follow the pointer and the keys.

  get byKeyboard() {
    return this.device === "keyboard";
  }

  /** How near to an item is near enough, in the frame's pixels. */
  get reach() {
    return (this.device === "touch" ? 16 : 7) * this.screen.pixel;
  }

  /** @param {string} device */
  use(device) {
    if (device !== this.device) this.repaint();
    this.device = device;
  }

  /** @param {string} kind */
  answers = (kind) => Boolean(this.options.gestures?.includes(kind));

  /** @param {Point} point */
  hitAt = (point) => hitAt(this.targets, point, this.reach, this.answers("click"));

  /** Select as the user. @param {string[]} names */
  choose(names) {
    this.lassoing = false;
    if (!names.length && !this.selected.size) return;
    this.select(names);
    this.options.onSelect?.([...this.selected]);
  }

  /** @param {Hit | null} hit @param {Point} point @param {boolean} adds Whether to keep the selection. */
  click(hit, point, adds) {
    const [node, panel] = [nameOf(hit), hit?.target.panel ?? this.viewport.panelsAt(point)[0]];
    this.point(hit);
    if (adds) {
      const others = [...this.selected].filter((name) => name !== node);
      if (node !== undefined) this.choose(this.selected.has(node) ? others : [...others, node]);
      return;
    }
    if (!this.answers("click")) this.choose(node === undefined ? [] : [node]);
    if (
      panel === undefined ||
      !(this.answers("click") || (this.options.picks && node !== undefined))
    )
      return;
    const at = this.viewport.unzoomed(panel, point);
    this.options.onGesture?.({
      kind: "click",
      panel,
      at,
      node,
      edge: hit?.edge?.map(hit.target.name),
    });
  }

  /** Draw a node away from its place. @param {number} panel @param {string} name @param {Point} by */
  displace(panel, name, by) {
    this.viewport.drags.set(`${panel} ${name}`, { panel, name, by });
    this.#placeDragged();
  }

  /** Let a dragged node go back when the next frame comes. @param {number} panel @param {string} name */
  lend(panel, name) {
    this.#loanEnds();
    const timer = setTimeout(() => this.#loanEnds(), LOAN_MS);
    this.#loanEnds = () => {
      clearTimeout(timer);
      this.#loanEnds = () => {};
      this.viewport.drags.delete(`${panel} ${name}`);
      this.#placeDragged();
    };
  }

  /** Paint before the screen is next refreshed. */
  repaint() {
    this.#request ||= requestAnimationFrame(() => this.#paint(this.screen.cost < QUICK_MS));
  }

  #placeDragged() {
    this.viewport.moves = [...this.viewport.drags.values()].flatMap(({ panel, name, by }) => {
      const hit = this.find(name, panel);
      if (!hit?.target.items.xy) return [];
      const [from, { room }] = [
        pointAt(hit.target.items.xy, hit.index),
        this.viewport.panel(panel),
      ];
      const to = from.map((value, axis) => clamp(value + by[axis], room[axis], room[axis + 2]));
      return [{ panel, from, to }];
    });
    this.#moved();
  }

  #moved() {
    for (const target of this.targets) target.moved();
    this.#outdated = true;
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#outdated && this.#paint(true), REST_MS);
    this.repaint();
  }

  #refit() {
    this.screen.fit();
    this.#outdated = true;
    this.#paint(true);
  }

  /** @param {boolean} mayRedraw */
  #paint(mayRedraw) {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const { screen } = this;
    const afresh = this.#outdated && mayRedraw;
    this.#outdated &&= !afresh;
    screen.paint(afresh, (context) => {
      this.names = drawHighlights(context, this, screen.written, screen.pixel);
    });
    this.chrome.update();
  }

  /** A window that goes to another screen changes its density, but not its size. */
  #followDensity() {
    const alive = new WeakRef(this);
    const changed = () => {
      const picture = alive.deref();
      if (!picture?.root.isConnected) return;
      picture.#refit();
      picture.#followDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
      once: true,
    });
  }
}
