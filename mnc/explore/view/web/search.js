// Finds a node by a part of its name or label.
/** @import {Picture} from "../../kit/web/picture.js" */
/** @import {Target} from "../../kit/web/targets.js" */
import { add } from "../../kit/web/chrome.js";
import { pointAt } from "../../kit/web/geometry.js";

const LISTED = 8;
// A node that is found is shown at a zoom that would leave about this many in an even picture.
const COMPANY = 300;

/** So that "jose" finds "José". @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

/** @param {HTMLElement} parent @param {Picture} picture @param {Target} nodes */
export function addSearch(parent, picture, nodes) {
  const box = add("div", parent, "mnc-search");
  const input = Object.assign(add("input", box), { type: "search", spellcheck: false });
  input.placeholder = input.ariaLabel = "Find a node";
  const list = Object.assign(add("div", box, "mnc-matches"), { hidden: true });
  /** @type {string[][] | undefined} */
  let texts;
  let [matches, current] = [/** @type {number[]} */ ([]), 0];

  /** Whole names come first, then those that begin so; and among equals, the prominent. */
  function find() {
    const wanted = plain(input.value.trim());
    const all = Array.from({ length: texts ? 0 : nodes.count }, (_, i) =>
      [nodes.label(i), nodes.name(i)].map(plain),
    );
    texts ??= all;
    const ranks = /** @type {number[][]} */ ([[], [], []]);
    for (const i of wanted ? nodes.ranking : []) {
      if (!texts[i].some((text) => text.includes(wanted))) continue;
      const begins = texts[i].some((text) => text.startsWith(wanted));
      ranks[texts[i].includes(wanted) ? 0 : begins ? 1 : 2].push(i);
    }
    [matches, current] = [ranks.flat(), 0];
    show();
  }

  function show() {
    list.replaceChildren();
    list.hidden = !input.value.trim();
    matches.slice(0, LISTED).forEach((node, place) => {
      const row = add("button", list, "", nodes.label(node));
      Object.assign(row, { type: "button", tabIndex: -1, dir: "auto", onclick: () => go(node) });
      row.ariaCurrent = String(place === current);
    });
    const more = matches.length - LISTED;
    const rest = more > 0 ? `and ${more.toLocaleString("en")} more` : "";
    add("div", list, "", matches.length ? rest : "No node has such a name.").role = "status";
    const index = matches[current];
    picture.point(index !== undefined && nodes.shows(index) ? { target: nodes, index } : null);
  }

  /** Select a node, and bring it to the middle. @param {number} index */
  function go(index) {
    const { viewport } = picture;
    const { room } = viewport.panel(nodes.panel);
    const [x, y] = pointAt(nodes.xy, index);
    const factor = Math.max(1, Math.sqrt(nodes.count / COMPANY) / viewport.zoom(nodes.panel).k);
    const shift = [(room[0] + room[2]) / 2 - x, (room[1] + room[3]) / 2 - y];
    picture.zoom([nodes.panel], factor, [x, y], shift);
    picture.choose([nodes.name(index)]);
    picture.point({ target: nodes, index });
    list.hidden = true;
  }

  input.addEventListener("input", find);
  input.addEventListener("blur", () => {
    list.hidden = true;
  });
  // A press on the list would take the focus, and so hide the list before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!matches.length || event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!step) return go(matches[current]);
    const listed = Math.min(matches.length, LISTED);
    current = (current + step + listed) % listed;
    show();
  });
}
