// Joins a picture to its kernel. picture.py is the other end.
import { Parts } from "./parts.js";
import { Picture } from "./picture.js";

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

// When no frame has come for this long, the kernel keeps the view for the notebook's next save.
// That takes it a tenth of a second, which should not come between two steps of a slider.
const REST_MS = 1000;

/** @param {{model: Model, el: HTMLElement}} widget */
export function render({ model, el }) {
  const parts = new Parts();
  const picture = new Picture(el, {
    onGesture: (gesture) => {
      model.send({ gesture });
      el.dispatchEvent(new Event("mnc-gesture")); // watcher.js says so if nobody answers.
    },
    onSelect: (selected) => model.send({ selected }),
  });
  let arrivals = Promise.resolve();
  let [waiting, rest] = [0, 0];

  function receive() {
    const { buffer, byteOffset, byteLength } = model.get("packet");
    const packet = new DataView(buffer, byteOffset + 1, byteLength - 1);
    waiting++;
    arrivals = arrivals.then(() => show(packet)).catch(reportError);
  }

  /** @param {DataView} packet */
  async function show(packet) {
    const [key] = await parts.add(packet).finally(() => waiting--);
    if (waiting) return; // A newer frame is here already.
    try {
      picture.show(parts.get(key));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return model.send({ lost: true }); // This view began after the parts were sent.
    }
    parts.keepOnly(key);
    clearTimeout(rest);
    rest = setTimeout(comeToRest, REST_MS);
  }

  function comeToRest() {
    clearTimeout(rest);
    if (rest) model.send({ rest: true });
    rest = 0;
  }

  // A hand that reaches for Ctrl and S, or leaves the explorer, may be about to save.
  const listening = new AbortController();
  const early = { capture: true, signal: listening.signal };
  addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && comeToRest(), early);
  document.addEventListener(
    "pointerleave",
    ({ target }) => target === el.closest(".mnc-explorer") && comeToRest(),
    early,
  );

  /** @type {Record<string, () => void>} */
  const listeners = {
    "change:options": () => {
      Object.assign(picture.options, model.get("options"));
      picture.repaint();
    },
    "change:selected": () => picture.select(model.get("selected")),
    "change:packet": receive,
    // anywidget keeps a view from following its classes.
    "change:_dom_classes": () => {
      el.classList.toggle("mnc-stale", model.get("_dom_classes").includes("mnc-stale"));
    },
  };
  for (const [event, listener] of Object.entries(listeners)) {
    model.on(event, listener);
    listener();
  }
  model.send({ listening: true });

  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
    clearTimeout(rest);
    listening.abort();
    picture.remove();
  };
}
