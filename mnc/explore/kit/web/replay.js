// Plays what recording.py recorded. Each picture is a real result: nothing is interpolated.
import { clamp } from "./geometry.js";
import { Parts } from "./parts.js";
import { Picture } from "./picture.js";

/**
 * @typedef {{label: string, kind: string, texts: string[], play: boolean}} Control
 * @typedef {object} Row
 * @property {number[]} at The position of each control.
 * @property {boolean} aside Only a saved setting leads here.
 * @property {string} readout
 * @property {string} [frame] Missing if the explorer refused these settings.
 * @property {string} [code]
 * @property {string} [caption]
 * @typedef {{label: string, point: string, key: string}} Setting
 */

const RUN_MS = 7000;
const NOT_RECORDED = "This page has no picture for that choice. The notebook can compute any.";

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Record<string, unknown>} [fields] @param {(Node | string)[]} children
 */
function make(tag, fields = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, fields);
  element.append(...children);
  return element;
}

/** @template T @param {T[]} items @param {(item: T) => number} cost */
const cheapest = (items, cost) => items.reduce((a, b) => (cost(b) < cost(a) ? b : a));

class Replay {
  /** @type {(() => void)[]} */
  listeners = [];
  timer = 0;

  /** @param {{controls: Control[], rows: Row[], start: number}} contents */
  constructor({ controls, rows, start }) {
    this.controls = controls;
    this.rows = rows.filter((row) => !row.aside);
    this.row = rows[start];
  }

  /** @param {Row} row */
  go(row) {
    this.row = row;
    for (const listener of this.listeners) listener();
  }

  /** How far a row's other controls stand from where they are now. @param {Row} row @param {number} c */
  disturbance(row, c) {
    const moves = row.at.map((at, i) => (i === c ? 0 : Math.abs(at - this.row.at[i])));
    return moves.reduce((sum, by, i) => sum + (by && 1 + by / this.controls[i].texts.length), 0);
  }

  /** The rows that a slider offers: if there are any to speak of, those that move nothing else. @param {number} c */
  line(c) {
    const line = this.rows.filter((row) => !this.disturbance(row, c));
    return line.length >= Math.min(3, this.controls[c].texts.length) ? line : this.rows;
  }

  /** Put a control as near to a position as these rows allow. @param {number} c @param {number} at @param {Row[]} rows */
  move(c, at, rows) {
    const cost = (/** @type {Row} */ row) =>
      1000 * Math.abs(row.at[c] - at) + this.disturbance(row, c);
    this.go(rows.length ? cheapest(rows, cost) : this.row);
  }

  /** The rows of a slider that lie one way from here. @param {number} c @param {number} direction */
  ahead(c, direction) {
    return this.line(c).filter((row) => (row.at[c] - this.row.at[c]) * direction > 0);
  }
}

/** @param {Replay} replay @param {number} c */
function slider(replay, c) {
  const { label, texts, play } = replay.controls[c];
  const input = make("input", { type: "range", min: "0", max: `${texts.length - 1}`, step: "1" });
  const shown = make("span");
  let dragging = false;
  input.addEventListener("pointerdown", () => (dragging = true));
  input.addEventListener("keydown", () => (dragging = false));
  input.addEventListener("input", () => {
    // A key moves by one step, which may not be recorded: go on to the next that is.
    const at = input.valueAsNumber;
    replay.move(c, at, dragging ? replay.line(c) : replay.ahead(c, at - replay.row.at[c]));
  });
  replay.listeners.push(() => {
    input.valueAsNumber = replay.row.at[c];
    const otherGame = play && replay.row.aside;
    input.ariaValueText = shown.textContent = otherGame ? "" : texts[replay.row.at[c]];
  });
  input.ariaLabel = label;
  return make("label", { className: "mnc-slider" }, label, input, shown);
}

/** @param {Replay} replay @param {number} c */
function menu(replay, c) {
  const { label, texts } = replay.controls[c];
  const offered = [...new Set(replay.rows.map((row) => row.at[c]))].sort((a, b) => a - b);
  const select = make("select", {}, ...offered.map((at) => new Option(texts[at], `${at}`)));
  select.addEventListener("change", () => replay.move(c, Number(select.value), replay.rows));
  replay.listeners.push(() => (select.value = `${replay.row.at[c]}`));
  return make("label", {}, label, select);
}

/** @param {Replay} replay @param {number} c */
function toggle(replay, c) {
  const box = make("input", { type: "checkbox" });
  box.addEventListener("change", () => replay.move(c, Number(box.checked), replay.rows));
  replay.listeners.push(() => (box.checked = replay.row.at[c] === 1));
  return make("label", {}, box, replay.controls[c].label);
}

/** @param {Replay} replay @param {number} c */
function sample(replay, c) {
  const { label, texts } = replay.controls[c];
  const onclick = () => replay.move(c, (replay.row.at[c] + 1) % texts.length, replay.rows);
  return make("button", { type: "button", onclick }, label);
}

/** @param {Replay} replay @param {number} c @param {number} slowest */
function playButton(replay, c, slowest) {
  const button = make("button", { type: "button", className: "mnc-play" }, "▶ Play");
  const pause = () => {
    clearInterval(replay.timer);
    [replay.timer, button.textContent] = [0, "▶ Play"];
  };
  const step = () => {
    replay.move(c, replay.row.at[c], replay.ahead(c, 1));
    if (!replay.ahead(c, 1).length) pause();
  };
  button.addEventListener("click", () => {
    if (replay.timer) return pause();
    if (!replay.ahead(c, 1).length) replay.move(c, 0, replay.line(c));
    const steps = new Set(replay.line(c).map((row) => row.at[c])).size;
    replay.timer = setInterval(step, clamp(RUN_MS / steps, 50, slowest));
    button.textContent = "❚❚ Pause";
  });
  return button;
}

/** A demo's buttons, and the point of the one whose picture is on show. @param {Replay} replay @param {(Setting & {row: Row})[]} settings @param {HTMLElement} point */
function savedSettings(replay, settings, point) {
  let chosen = -1;
  const buttons = settings.map(({ label, row }, i) => {
    const onclick = () => {
      chosen = i;
      replay.go(row);
    };
    return make("button", { type: "button", onclick }, label);
  });
  replay.listeners.push(() => {
    const holds = settings[chosen]?.row === replay.row;
    point.textContent = holds ? settings[chosen].point : (replay.row.caption ?? "");
    for (const [i, button] of buttons.entries()) button.ariaPressed = `${holds && i === chosen}`;
  });
  return make("div", { className: "mnc-settings" }, ...buttons);
}

/**
 * Put a recorded explorer in the place of an element's content.
 * @param {HTMLElement} element @param {string} packet @param {Setting[]} [settings]
 */
export async function replay(element, packet, settings = []) {
  const parts = new Parts();
  const contents = parts.get((await parts.add(packet))[0]);
  const player = new Replay(contents);
  const builders = /** @type {Record<string, typeof menu | typeof sample>} */ ({
    slider,
    menu,
    toggle,
    sample,
  });
  const controls = make("div", { className: "mnc-controls" });
  for (const [c, { kind, play }] of player.controls.entries()) {
    if (play) controls.append(playButton(player, c, contents.note ? 2500 : 900));
    controls.append(builders[kind](player, c));
  }
  const [stage, readout] = [make("div"), make("div", { className: "mnc-readout" })];
  const point = make("p", { className: "mnc-point", role: "status" });
  const code = make("pre", { tabIndex: 0 });
  const saved = settings.map((each) => ({ ...each, row: contents.rows[contents.saved[each.key]] }));
  element.replaceChildren(
    make(
      "div",
      { className: "mnc-explorer mnc-replay" },
      make("b", { className: "mnc-title" }, contents.title),
      savedSettings(player, saved, point),
      controls,
      stage,
      point,
      readout,
      make("p", { className: "mnc-aside" }, contents.note),
      make("details", {}, make("summary", {}, "Show the code"), code),
    ),
  );
  /** @type {Map<string | undefined, number[][]>} */
  const picks = new Map(Object.entries(contents.picks));
  const picture = new Picture(stage, {
    title: contents.title,
    picks: picks.size > 0,
    onGesture: ({ node }) => {
      for (const [c, at] of picks.get(node) ?? []) {
        const rows = player.rows.filter((row) => row.at[c] === at);
        player.move(c, at, rows);
        if (!rows.length) point.textContent = NOT_RECORDED;
      }
    },
  });
  player.listeners.push(() => {
    const { frame } = player.row;
    if (frame) picture.show(parts.get(frame));
    stage.classList.toggle("mnc-stale", !frame);
    readout.innerHTML = player.row.readout; // Python has escaped the user's text in it.
    code.textContent = player.row.code ?? "";
  });
  player.go(player.row);
}
