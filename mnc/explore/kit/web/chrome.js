// The elements around the canvas: the pointer's label, the hint and the buttons.
/** @import {Picture} from "./picture.js" */
import { clamp } from "./geometry.js";
import { placeOf, told } from "./targets.js";
import { hint } from "./wording.js";

const ICONS = {
  Lasso:
    "M4.5 10.3C3 9.5 2 8.3 2 7c0-2.2 2.7-4 6-4s6 1.8 6 4-2.7 4-6 4c-.5 0-1 0-1.5-.1M5.5 9.5a1.3 1.3 0 1 0 .01 0M5.5 12.1c0 1-.5 1.7-1.5 2.1",
  "Zoom out": "M3.5 8h9",
  "Zoom in": "M3.5 8h9M8 3.5v9",
  "Reset the view": "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  "Save as a picture": "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Element} parent
 */
export function add(tag, parent, className = "", text = "") {
  return parent.appendChild(
    Object.assign(document.createElement(tag), { className, textContent: text }),
  );
}

export class Chrome {
  #told = "";

  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
    this.tooltip = add("div", picture.root, "mnc-tooltip");
    Object.assign(this.tooltip, { role: "tooltip", hidden: true });
    this.spoken = Object.assign(add("div", picture.root, "mnc-spoken"), { ariaLive: "polite" });
    const bar = add("div", picture.root, "mnc-tools");
    this.hint = add("span", bar, "mnc-tip");
    const button = (/** @type {keyof typeof ICONS} */ name, /** @type {() => void} */ onclick) => {
      const innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
      return Object.assign(add("button", bar), {
        type: "button",
        title: name,
        ariaLabel: name,
        innerHTML,
        onclick,
      });
    };
    this.lasso = button("Lasso", () => {
      picture.lassoing = !picture.lassoing;
      picture.repaint();
    });
    this.out = button("Zoom out", () => picture.zoomStep(1 / 1.5));
    button("Zoom in", () => picture.zoomStep(1.5));
    this.reset = button("Reset the view", () => picture.reset());
    button("Save as a picture", () => picture.save());
  }

  update() {
    const { picture } = this;
    const { zooms, drags } = picture.viewport;
    const words = hint(picture);
    if (this.hint.textContent !== words) this.hint.textContent = words;
    this.lasso.hidden = !picture.targets.some((target) => target.named && target.items.xy);
    this.lasso.ariaPressed = String(picture.lassoing);
    this.out.ariaDisabled = String(!zooms.size);
    this.reset.ariaDisabled = String(!zooms.size && !drags.size);
    this.#label();
  }

  #label() {
    const { picture, tooltip } = this;
    const hit = picture.pointed;
    tooltip.hidden = !hit;
    if (!hit) return;
    const { heading, rows } = told(hit);
    const words = [heading, ...rows.map((row) => row.join(" "))].join(", ");
    if (words !== this.#told) {
      this.#told = words;
      tooltip.replaceChildren();
      if (heading) add("strong", tooltip, "", heading).dir = "auto";
      for (const [label, value] of rows) {
        const row = add("div", tooltip);
        row.append(add("span", row, "", label), " ", add("b", row, "", value));
      }
      if (picture.byKeyboard) this.spoken.textContent = words;
    }
    const bounds = picture.root.getBoundingClientRect();
    const [x, y] = picture.screen.toPage(placeOf(hit));
    const gap = 12 + (hit.at ? 0 : hit.target.radius(hit.index) / picture.screen.pixel);
    const [width, height] = [tooltip.offsetWidth, tooltip.offsetHeight];
    // It goes to the side with the fewest neighbours, so as not to hide them.
    const { xy } = hit.target;
    const lean = hit.edge ? [] : hit.target.edgesAt(hit.index);
    const [right, below] = [0, 1].map((axis) =>
      lean.reduce((sum, end) => sum + Math.sign(xy[2 * end + axis] - xy[2 * hit.index + axis]), 0),
    );
    const lefts = [x + gap, x - gap - width].map((left) => left - bounds.left);
    const tops = [y - gap / 2 - height, y + gap / 2].map((top) => top - bounds.top);
    const best = (/** @type {number[]} */ places, /** @type {number} */ most) =>
      places.find((place) => place >= 0 && place <= most) ?? clamp(places[0], 0, Math.max(most, 0));
    const left = best(right > 0 ? lefts.reverse() : lefts, bounds.width - width);
    const top = best(below < 0 ? tops.reverse() : tops, bounds.height - height);
    tooltip.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }
}
