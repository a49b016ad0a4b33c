// Follows the mouse, the pen and fingers. The wheel and one finger are left to scroll the page.
/** @import {Point} from "./frame" */
/** @import {Drag} from "./drags.js" */
/** @import {Picture} from "./picture.js" */
/** @import {Hit} from "./targets.js" */
import { beginDrag, dragKind } from "./drags.js";
import { clamp, distance } from "./geometry.js";
import { nameOf } from "./targets.js";

// A press that wanders no farther, in the page's pixels, is a click.
const WOBBLE = 4;

/** @param {Picture} picture */
export function followPointer(picture) {
  const { canvas, screen, viewport } = picture;
  /** @type {Map<number, Point>} */
  const down = new Map();
  /** @type {{from: Point, hit: Hit | null, lasso: boolean, claimed: boolean, drag?: Drag | null} | null} */
  let press = null;

  /** @param {PointerEvent} event */
  function hover(event) {
    const point = screen.toFrame(event);
    const hit = picture.hitAt(point);
    const clickable = nameOf(hit) !== undefined || (hit?.edge && picture.answers("click"));
    const pans = viewport.panelsAt(point).some((panel) => viewport.zooms.has(panel));
    canvas.style.cursor = picture.lassoing
      ? "crosshair"
      : clickable
        ? "pointer"
        : pans
          ? "grab"
          : "";
    picture.point(hit);
  }

  function stop() {
    press = null;
    picture.trail = null;
    canvas.style.cursor = "";
    picture.repaint();
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    picture.use(event.pointerType);
    canvas.setPointerCapture(event.pointerId);
    const from = screen.toFrame(event);
    down.set(event.pointerId, from);
    if (down.size > 1) return stop();
    const hit = picture.hitAt(from);
    const [kind, lasso] = [dragKind(picture, hit), event.shiftKey || picture.lassoing];
    // Among many nodes a finger always lands on one, so it untangles only one that it has tapped.
    const grabs = kind && (kind !== "untangle" || nameOf(hit) === nameOf(picture.pointed));
    const claimed = event.pointerType !== "touch" || lasso || Boolean(grabs);
    press = { from, hit, lasso, claimed };
  });

  canvas.addEventListener("pointermove", (event) => {
    const last = down.get(event.pointerId);
    if (!last) {
      picture.use(event.pointerType);
      return hover(event);
    }
    const point = screen.toFrame(event, press?.from ?? last);
    down.set(event.pointerId, point);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const middle = [(last[0] + other[0]) / 2, (last[1] + other[1]) / 2];
      const shift = [(point[0] - last[0]) / 2, (point[1] - last[1]) / 2];
      const factor = distance(point, other) / (distance(last, other) || 1);
      picture.zoom(viewport.panelsAt(middle), factor, middle, shift);
    } else if (press) {
      const wobble = WOBBLE * screen.pixel * (event.pointerType === "touch" ? 2 : 1);
      if (press.drag === undefined && distance(point, press.from) > wobble) {
        const drag = beginDrag(picture, press.claimed ? press.hit : null, press.from, press.lasso);
        press.drag = press.claimed || drag?.kind === "pan" ? drag : null;
        if (press.drag?.kind === "untangle" || press.drag?.kind === "drop")
          picture.point(press.hit);
        canvas.style.cursor = /lasso|paint|link/.test(drag?.kind ?? "") ? "crosshair" : "grabbing";
      }
      press.drag?.move(point);
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    down.delete(event.pointerId);
    if (!press) return;
    const { drag, hit, from } = press;
    stop();
    if (drag === undefined) picture.click(hit, from, event.shiftKey);
    else drag?.end(screen.toFrame(event, from));
  });

  canvas.addEventListener("pointercancel", (event) => {
    down.delete(event.pointerId);
    stop();
  });

  // What a finger has tapped keeps its label until a press outside the picture.
  const awaitPress = () => addEventListener("pointerdown", dismiss, { capture: true, once: true });
  /** @param {PointerEvent} event */
  function dismiss(event) {
    if (event.composedPath().includes(picture.root)) awaitPress();
    else picture.point(null);
  }

  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "touch") awaitPress();
    else picture.point(null);
  });

  // JupyterLab would take a press with Shift for a choice of cells, and move the focus.
  canvas.addEventListener("mousedown", (event) => {
    if (event.shiftKey) event.stopPropagation();
  });

  const keepFromPage = (/** @type {TouchEvent} */ event) => {
    if (event.cancelable && (event.targetTouches.length > 1 || press?.claimed))
      event.preventDefault();
  };
  canvas.addEventListener("touchstart", keepFromPage, { passive: false });
  canvas.addEventListener("touchmove", keepFromPage, { passive: false });

  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return; // A pinch on a touchpad comes with Ctrl.
      event.preventDefault();
      const point = screen.toFrame(event);
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      picture.zoom(viewport.panelsAt(point, 8), Math.exp(-clamp(pixels, -35, 35) / 100), point);
    },
    { passive: false },
  );

  canvas.addEventListener("dblclick", (event) => {
    const point = screen.toFrame(event);
    if (!picture.answers("click"))
      picture.zoom(viewport.panelsAt(point), event.shiftKey ? 0.5 : 2, point);
  });
}
