"""Explorers in JupyterLab in Chromium: key press to picture, and frame rates. Run it idle."""

import runpy
import statistics
import sys
import tempfile
from pathlib import Path

import nbformat

tools = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "conftest.py"))
SAMPLE = ["distances", "giant_component", "power_iteration", "assortative_rewiring"]
SAMPLE += ["louvain_levels", "geometric_alpha", "hypercore", "clique_size", "attack"]
SAMPLE += ["fair_thresholds", "hyperbolic_disc", "girg_beside_irg"]
# `show` has painted the canvas by the time that it returns.
WATCH = """({picture}) => {
    window.redrawn = new Promise(done => document.addEventListener("keydown", event => {
        setTimeout(() => done(null), 1000);  // The slider was at its end.
        picture.show = frame => {
            delete picture.show;
            picture.show(frame);
            done(performance.now() - event.timeStamp);
        };
    }, {once: true, capture: true}));
}"""
A_NODE = """({picture}) => {
    const target = picture.targets.find(target => target.items.graph) ?? picture.targets[0];
    const i = target.ranking[0];
    return picture.screen.toPage([target.xy[2 * i], target.xy[2 * i + 1]]);
}"""
# One event for each refresh of the screen, as a hand gives. Playwright is too slow for that.
FRAME_RATE = """async (canvas, [type, x, y]) => {
    const refresh = () => new Promise(requestAnimationFrame);
    const start = await refresh();
    let now;
    for (let i = 0; i < 60; i++) {
        const sway = type === "wheel" ? 0 : 40 * Math.sin(i / 5);
        const event = {clientX: x + sway, clientY: y + sway / 2, pointerId: 1};
        const Kind = type === "wheel" ? WheelEvent : PointerEvent;
        canvas.dispatchEvent(new Kind(type, {...event, ctrlKey: true, deltaY: -3}));
        now = await refresh();
    }
    return 60_000 / (now - start);
}"""


def key_press_to_picture(page, canvas):
    handle, times = page.locator(".noUi-handle").first, []
    handle.press("Home")
    for _ in range(10):  # Each value is new, so no frame comes from a cache.
        page.wait_for_timeout(250)
        canvas.evaluate(WATCH)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("() => window.redrawn"))
    return statistics.median(filter(None, times))


def page_seconds(session):
    """Return the processor time that the page has used, which other work does not distort."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def frame_rates(page, canvas):
    """Return the frames a second while pointing, dragging and zooming, over 60 frames each."""
    node = canvas.evaluate(A_NODE)
    pointing = canvas.evaluate(FRAME_RATE, ["pointermove", *node])
    page.mouse.move(*node)
    page.mouse.down()
    dragging = canvas.evaluate(FRAME_RATE, ["pointermove", *node])
    zooming = canvas.evaluate(FRAME_RATE, ["wheel", *node])
    return pointing, dragging, zooming


with (
    tempfile.TemporaryDirectory() as home,
    tools["chromium_page"]() as page,
    tools["running_lab"](tools["User"](Path(home)), page) as lab,
):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
    nbformat.write(notebook, lab.folder / "timed.ipynb")
    lab.open("timed.ipynb")
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    print("| Explorer | Key press to picture | Pointing, dragging, zooming | CPU | Messages |")
    for name in sys.argv[1:] or SAMPLE:
        page.evaluate(
            "code => jupyterapp.shell.currentWidget.model.sharedModel.getCell(0).setSource(code)",
            f"import mnc\nmnc.explore.{name}()",
        )
        lab.command("notebook:run-all-cells")
        canvas = page.locator(".mnc-explorer canvas[aria-label]")
        canvas.scroll_into_view_if_needed()
        delay = key_press_to_picture(page, canvas)
        page.wait_for_timeout(1500)
        sent.clear()
        before = page_seconds(session)
        rates = ", ".join(f"{rate:.0f}" for rate in frame_rates(page, canvas))
        rates += f" a second | {1000 * (page_seconds(session) - before) / 180:.1f} ms a frame"
        messages = sum(isinstance(frame, bytes) and b'"comm_msg"' in frame for frame in sent)
        page.mouse.up()
        verdict = "met" if delay <= 50 else "MISSED"
        print(f"| {name} | {delay:.0f} ms, {verdict} | {rates} | {messages} |", flush=True)
