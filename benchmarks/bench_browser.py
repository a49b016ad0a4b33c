"""From a key press on a slider to the new picture, in JupyterLab in Chromium. Run it idle."""

import runpy
import statistics
import tempfile
from pathlib import Path

import nbformat

tools = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "conftest.py"))
SAMPLE = ["distances", "giant_component", "power_iteration", "assortative_rewiring"]
SAMPLE += ["louvain_levels", "geometric_alpha", "hypercore", "clique_size", "attack"]
SAMPLE += ["fair_thresholds", "hyperbolic_disc", "girg_beside_irg"]
WATCH = """() => {
    window.redrawn = new Promise(done => document.addEventListener("keydown", () => {
        const start = performance.now();
        setTimeout(() => done(null), 1000);  // The step left the picture as it was.
        document.querySelector("img.widget-image").addEventListener(
            "load", () => done(performance.now() - start), {once: true});
    }, {once: true, capture: true}));
}"""

with (
    tempfile.TemporaryDirectory() as home,
    tools["chromium_page"]() as page,
    tools["running_lab"](tools["User"](Path(home)), page) as lab,
):
    for name in SAMPLE:
        cell = nbformat.v4.new_code_cell(f"import mnc\nmnc.explore.{name}()")
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=[cell], metadata=kernel)
        nbformat.write(notebook, lab.folder / f"{name}.ipynb")
        lab.open(f"{name}.ipynb")
        lab.command("notebook:run-all-cells")
        handle, times = page.locator(".noUi-handle").first, []
        handle.press("Home")
        for _ in range(10):  # Each value is new, so no frame comes from a cache.
            page.wait_for_timeout(500)
            page.evaluate(WATCH)
            handle.press("ArrowRight")
            times.append(page.evaluate("() => window.redrawn"))
        median = statistics.median(filter(None, times))
        verdict = "met" if median <= 100 else "MISSED"
        print(f"| {name} | {median:.0f} ms | 100 ms, {verdict} |", flush=True)
