// A view: the explorers' canvas with a search box and a legend. The entry point for pages and widgets.
/** @import {Frame, Point} from "../../kit/web/frame" */
/** @import {Key} from "./legend.js" */
/** @typedef {Key & {title: string, census: string, notes: string[]}} Around */
import { add } from "../../kit/web/chrome.js";
import { Parts } from "../../kit/web/parts.js";
import { Picture } from "../../kit/web/picture.js";
import { addLegend, withLegend } from "./legend.js";
import { addSearch } from "./search.js";

// Zooming lets small dots grow until the smallest has this radius.
const FULL_RADIUS = 3.5;

class GraphPicture extends Picture {
  #growth = 1;

  /** The nodes, unless there are none. */
  get nodes() {
    return this.targets.find((target) => target.items.graph);
  }

  /** @param {number[]} panels @param {number} factor @param {Point} about @param {Point} [shift] */
  zoom(panels, factor, about, shift) {
    super.zoom(panels, factor, about, shift);
    this.#grow(this.viewport.zoom(0).k);
  }

  reset() {
    this.#grow(1);
    super.reset();
  }

  /** @param {number} zoom */
  #grow(zoom) {
    const radii = /** @type {number[]} */ (this.nodes?.items.radius ?? []);
    const smallest = radii.reduce((a, b) => Math.min(a, b), Infinity) / this.#growth;
    const growth = Math.max(1, Math.min(Math.sqrt(zoom), FULL_RADIUS / smallest));
    const strokes = this.viewport.frame.layers.flatMap((layer) => layer.strokes);
    const lists = new Set([radii, ...strokes.map((s) => ("radius" in s && s.radius) || [])]);
    for (const list of /** @type {Set<number[]>} */ (lists))
      for (let i = 0; i < list.length; i++) list[i] *= growth / this.#growth;
    this.#growth = growth;
  }
}

/**
 * Fill an element with the view that a packet holds.
 * @param {HTMLElement} element @param {ArrayBufferView | string} packet
 * @param {(places: number[]) => void} [onSelect]
 */
export async function mount(element, packet, onSelect) {
  const parts = new Parts();
  const [frame, around] = /** @type {[Frame, Around]} */ (
    (await parts.add(packet)).map((key) => parts.get(key))
  );
  element.replaceChildren();
  element.classList.add("mnc-view", "mathjax_ignore", "tex2jax_ignore");
  const head = add("div", element, "mnc-view-head");
  if (around.title) add("strong", head, "", around.title).dir = "auto";
  const readout = Object.assign(add("span", head, "mnc-readout"), { role: "status" });
  const picture = new GraphPicture(element, {
    title: around.title,
    finish: (canvas) => withLegend(canvas, around),
  });
  // A large graph is slow to draw, so let the canvas find its size while it is still empty.
  picture.show({ ...frame, layers: [] });
  for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
  picture.show(frame);
  const { nodes } = picture;
  const count = () => {
    const { size } = picture.selected;
    readout.textContent = around.census + (size ? `; ${size.toLocaleString("en")} selected` : "");
  };
  picture.options.onSelect = () => {
    count();
    onSelect?.(nodes?.called(picture.selected) ?? []);
  };
  count();
  if (nodes) {
    addSearch(head, picture, nodes);
    addLegend(element, around, picture, nodes);
  }
  for (const note of around.notes) add("p", element, "mnc-view-note", note);
  const select = (/** @type {number[]} */ places) => {
    picture.select(nodes ? places.map(nodes.name) : []);
    count();
  };
  return { picture, select };
}

/** Mount every element of the page that holds a packet. */
export function wakeAll() {
  for (const element of document.querySelectorAll("[data-mnc-view]")) {
    const packet = element.getAttribute("data-mnc-view") ?? "";
    element.removeAttribute("data-mnc-view");
    mount(/** @type {HTMLElement} */ (element), packet);
  }
}

/** The widget's side. _view.py is the other end. @param {{model: any, el: HTMLElement}} widget */
export async function render({ model, el }) {
  const { picture, select } = await mount(add("div", el), model.get("packet"), (places) => {
    model.set("selected", places);
    model.save_changes();
  });
  const follow = () => select(model.get("selected"));
  model.on("change:selected", follow);
  follow();
  return () => {
    model.off("change:selected", follow);
    picture.remove();
  };
}
