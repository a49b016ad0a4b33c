// Wakes each explorer or view as it comes into view, and turns a demo's sections into slides.
// A recording is a script, since a page opened from disk may load those but not fetch data.
import { replay } from "../../../explore/kit/web/replay.js";
import { mount } from "../../../explore/view/web/view.js";

const root = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
/** @type {Map<string, Promise<string>>} */
const packets = new Map();
/** @type {Map<string, (packet: string) => void>} */
const waiting = new Map();
window.mncRecorded = (name, packet) => waiting.get(name)?.(packet);

const load = (/** @type {string} */ name) =>
  new Promise((resolve) => {
    waiting.set(name, resolve);
    const src = new URL(RECORDINGS[name], root).href;
    document.head.append(Object.assign(document.createElement("script"), { src }));
  });

const wake = async (/** @type {HTMLElement} */ place) => {
  const { recording = "", settings = "[]", kind } = place.dataset;
  if (!packets.has(recording)) packets.set(recording, load(recording));
  const packet = (await packets.get(recording)) ?? "";
  await (kind === "view" ? mount(place, packet) : replay(place, packet, JSON.parse(settings)));
};

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      wake(/** @type {HTMLElement} */ (target));
    }
  },
  { rootMargin: "300px" },
);
for (const place of document.querySelectorAll("[data-recording]")) {
  if ((place.getAttribute("data-recording") ?? "") in RECORDINGS) watcher.observe(place);
}

const slides = [...document.querySelectorAll(".slide")];
if (slides.length) {
  const anchors = slides.map((slide) => `#${slide.querySelector("h2")?.id}`);
  const present = () => Math.max(anchors.indexOf(decodeURIComponent(location.hash)), 0);
  const show = () => {
    for (const [i, slide] of slides.entries()) slide.toggleAttribute("hidden", i !== present());
    counter.textContent = `${present() + 1} of ${slides.length}`;
  };
  const turn = (/** @type {number} */ by) => {
    history.replaceState(null, "", anchors[present() + by] ?? anchors[present()]);
    show();
  };
  const button = (/** @type {string} */ textContent, /** @type {() => void} */ onclick) =>
    Object.assign(document.createElement("button"), { textContent, onclick });
  const [bar, counter] = [document.createElement("div"), document.createElement("span")];
  // A tablet has no Escape key, so the same button leads out again.
  const fullScreen = button("Full screen", () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : bar.closest("main")?.requestFullscreen(),
  );
  bar.className = "slide-bar";
  bar.append(
    button("‹ Previous", () => turn(-1)),
    counter,
    button("Next ›", () => turn(1)),
    fullScreen,
  );
  slides[0].before(bar);
  // A presenter's remote control sends these two keys.
  addEventListener("keydown", (event) => {
    const by = { PageDown: 1, PageUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    turn(by);
  });
  addEventListener("hashchange", show);
  show();
}
