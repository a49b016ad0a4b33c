// @ts-check
// Reports two things that ipywidgets keeps from Python: text typed beside a slider, and a control
// that was used while the kernel was not listening. It also keeps the time for Play.

/**
 * @typedef {{ping: number} | {step: boolean} | {control: number, typed: string}} Message
 * @typedef {object} Model
 * @property {(message: Message) => void} send
 * @property {(event: string, listener: (answer: {ping: number}) => void) => void} on
 * @property {(name: "beat") => number} get
 */

const PATIENCE_MS = 600;
const MOVING_KEYS = /^(Arrow\w+|Home|End|PageUp|PageDown)$/;

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const listening = new AbortController();
  const explorer = () => el.closest(".mnc-explorer");
  let pings = 0;
  let timer = 0;
  let [nextStep, lastStep] = [0, 0];
  let beforeTyping = "";

  /**
   * Listen before ipywidgets does, to the parts of this explorer's controls that match.
   * @param {string} type
   * @param {string} selector
   * @param {(part: HTMLElement, event: any) => void} listener
   */
  function on(type, selector, listener) {
    const filter = (/** @type {Event} */ event) => {
      const part = event.target instanceof Element && event.target.closest(selector);
      if (part instanceof HTMLElement && explorer()?.contains(part)) listener(part, event);
    };
    document.addEventListener(type, filter, { capture: true, signal: listening.signal });
  }

  function ping() {
    timer ||= window.setTimeout(() => explorer()?.classList.add("mnc-waiting"), PATIENCE_MS);
    const number = ++pings;
    setTimeout(() => model.send({ ping: number })); // after the control's own message
  }

  model.on("msg:custom", (answer) => {
    clearTimeout(timer);
    timer = 0;
    if (answer.ping !== pings) return;
    explorer()?.classList.remove("mnc-waiting");
    awaitStep();
  });

  /** Ask for a step only once the last is answered, so that none pile up. */
  function awaitStep() {
    clearTimeout(nextStep);
    if (!model.get("beat") || listening.signal.aborted) return;
    const step = () => {
      lastStep = performance.now();
      model.send({ step: true });
      ping();
    };
    nextStep = window.setTimeout(step, lastStep + model.get("beat") - performance.now());
  }

  model.on("change:beat", () => {
    lastStep = performance.now();
    awaitStep();
  });
  on("pointerdown", ".noUi-target", () => model.get("beat") && model.send({ step: false }));
  on("mnc-gesture", ".mnc-picture", ping);

  on("pointerdown", ".noUi-target", ping);
  on("keydown", ".noUi-target", (_part, event) => MOVING_KEYS.test(event.key) && ping());
  on("change", ".mnc-controls", ping);
  on("click", ".mnc-controls button", ping);

  on("focus", ".widget-readout", (readout) => {
    beforeTyping = readout.textContent ?? "";
  });
  on("keydown", ".widget-readout", (readout, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    readout.blur();
  });
  on("blur", ".widget-readout", (readout) => {
    const typed = readout.textContent ?? "";
    if (typed === beforeTyping) return;
    readout.textContent = beforeTyping; // Python chooses the step, and the slider then shows it.
    const controls = [...(explorer()?.querySelectorAll(".mnc-controls > :not(.mnc-play)") ?? [])];
    const control = controls.findIndex((child) => child.contains(readout));
    setTimeout(() => model.send({ control, typed }));
    ping();
  });

  return () => {
    listening.abort();
    clearTimeout(nextStep);
    if (model.get("beat")) model.send({ step: false });
  };
}

export default { render };
