// Fits a frame to its element, and paints it. The frame is kept as a bitmap, so that pointing is cheap.
/** @import {Box, Point} from "./frame" */
/** @import {Viewport, Zoom} from "./viewport.js" */
/** @typedef {{box: Box, x: number, y: number, scale: number}} Strip Where a box is in the canvas. */
import { clipTo, holds, scratchContext } from "./geometry.js";
import { drawTicks } from "./scales.js";
import { drawStroke, textBox } from "./strokes.js";
import { WHOLE } from "./viewport.js";

// Below this width, in the page's pixels, panels go one under another.
const NARROW = 560;

export class Screen {
  /** @type {Strip[]} */
  strips = [];
  /** The room that text takes in the bitmap. @type {Box[]} */
  written = [];
  /** How long the bitmap last took, in milliseconds. */
  cost = 0;
  #bitmap = scratchContext();
  #density = 1;
  /** @type {Map<number, Zoom>} */
  #drawnAt = new Map();

  /** @param {HTMLElement} stage @param {HTMLCanvasElement} canvas @param {Viewport} viewport */
  constructor(stage, canvas, viewport) {
    this.stage = stage;
    this.canvas = canvas;
    this.viewport = viewport;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** The size of one of the page's pixels, in the frame's. */
  get pixel() {
    return 1 / (this.strips[0]?.scale ?? 1);
  }

  /** Give the canvas as much of the stage as the frame's shape allows. */
  fit() {
    const { size, strips } = this.viewport.frame;
    const room = this.stage.clientWidth || size[0];
    const boxes = room < NARROW && strips.length ? strips : [[0, 0, ...size]];
    const width = Math.max(...boxes.map((box) => (box[1] ? 0 : box[2] - box[0])));
    const shrink = (/** @type {Box} */ box) => Math.min(1, width / (box[2] - box[0]));
    const height = boxes.reduce((sum, box) => sum + shrink(box) * (box[3] - box[1]), 0);
    this.stage.style.aspectRatio = `${width} / ${height}`;
    const scale = Math.min(room / width, ((this.stage.clientHeight || Infinity) + 0.5) / height);
    let bottom = 0;
    this.strips = boxes.map((box) => {
      const [y, own] = [bottom, scale * shrink(box)];
      bottom += own * (box[3] - box[1]);
      return { box, x: (scale * width - own * (box[2] - box[0])) / 2, y, scale: own };
    });
    this.#density = scale * devicePixelRatio;
    resize(this.canvas, this.#density * width, this.#density * height);
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
    this.canvas.style.height = `${this.canvas.height / devicePixelRatio}px`;
  }

  /** Where an event is in the frame. @param {{clientX: number, clientY: number}} event @param {Point} [near] A point whose strip to stay in. */
  toFrame({ clientX, clientY }, near) {
    const bounds = this.canvas.getBoundingClientRect();
    const [u, v] = [clientX - bounds.left, clientY - bounds.top];
    const strip = near ? this.#stripOf(near) : this.strips.findLast(({ y }) => y <= v);
    const { box, x, y, scale } = strip ?? this.strips[0];
    return [box[0] + (u - x) / scale, box[1] + (v - y) / scale];
  }

  /** Where a point of the frame is in the window. @param {Point} point */
  toPage(point) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const { box, x, y, scale } = this.#stripOf(point);
    return [left + x + (point[0] - box[0]) * scale, top + y + (point[1] - box[1]) * scale];
  }

  /** @param {Point} point */
  #stripOf(point) {
    return this.strips.find(({ box }) => holds(box, point)) ?? this.strips[0];
  }

  /**
   * Paint the canvas. Unless `afresh`, the last bitmap is stretched to the present zoom.
   * @param {boolean} afresh @param {(context: CanvasRenderingContext2D) => void} drawOver
   */
  paint(afresh, drawOver) {
    const { context } = this;
    const start = performance.now();
    if (afresh) this.#drawFrame();
    context.resetTransform();
    context.fillStyle = "white";
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    for (const { box, x, y, scale } of this.strips) {
      const [ratio, density] = [devicePixelRatio, scale * devicePixelRatio];
      const shift = [x * ratio - box[0] * density, y * ratio - box[1] * density].map(Math.round);
      context.save();
      context.setTransform(density, 0, 0, density, shift[0], shift[1]);
      clipTo(context, box);
      this.#copy(WHOLE);
      if (afresh) this.cost = performance.now() - start;
      for (const panel of this.viewport.panelsAt()) this.#stretch(panel);
      drawOver(context);
      context.restore();
    }
  }

  /** @param {Zoom} zoom */
  #copy({ k, x, y }) {
    const { canvas } = this.#bitmap;
    const scale = k / this.#density;
    this.context.drawImage(canvas, x, y, scale * canvas.width, scale * canvas.height);
  }

  /** @param {number} panel */
  #stretch(panel) {
    const [now, then] = [this.viewport.zoom(panel), this.#drawnAt.get(panel) ?? WHOLE];
    if (now === then) return;
    const { room } = this.viewport.panel(panel);
    const k = now.k / then.k;
    const zoom = { k, x: now.x - k * then.x, y: now.y - k * then.y };
    this.context.save();
    clipTo(this.context, room);
    this.context.fillStyle = "white";
    this.context.fill();
    clipTo(
      this.context,
      room.map((side, i) => k * side + (i % 2 ? zoom.y : zoom.x)),
    );
    this.context.imageSmoothingEnabled = false;
    this.#copy(zoom);
    this.context.restore();
  }

  #drawFrame() {
    const { viewport } = this;
    const [context, density] = [this.#bitmap, this.#density];
    const [width, height] = viewport.frame.size;
    resize(context.canvas, density * width, density * height);
    context.setTransform(density, 0, 0, density, 0, 0);
    context.fillStyle = "white";
    context.fillRect(0, 0, width + 1, height + 1);
    this.written = [];
    for (const layer of viewport.frame.layers) {
      const { panel, anchor } = layer;
      const zoomed = panel !== null && viewport.zooms.has(panel);
      if (zoomed && anchor) {
        if (!holds(viewport.window(panel), [...viewport.place(layer, anchor)], 2)) continue;
      }
      for (const stroke of layer.strokes) {
        if (zoomed && stroke.tick) continue;
        const xy = viewport.place(layer, stroke.xy);
        context.save();
        const clipped = stroke.clip || (zoomed && layer.zooms && !anchor);
        if (clipped && panel !== null) clipTo(context, viewport.window(panel));
        drawStroke(context, stroke, xy);
        context.restore();
        if (stroke.kind === "text" && !stroke.angle) this.written.push(textBox(stroke, xy));
      }
    }
    // Twin axes share a box, and only the first has its ticks on the left.
    const boxes = new Set();
    for (const panel of viewport.panelsAt().reverse()) {
      const box = String(viewport.panel(panel).box);
      if (viewport.zooms.has(panel) && !boxes.has(box)) drawTicks(context, viewport, panel);
      boxes.add(box);
    }
    this.#drawnAt = new Map(viewport.zooms);
  }
}

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function resize(canvas, width, height) {
  const size = { width: Math.max(1, Math.round(width)), height: Math.max(1, Math.round(height)) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
}
