"""From running a cell to the GitHub graph on screen, in JupyterLab in Chromium. Run it idle."""

import runpy
import tempfile
import time
from pathlib import Path

import nbformat
from timing import row

tools = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "conftest.py"))
# Both get the layout, and a small graph first, so that no import is timed.
PREPARE = """
import igraph as ig, mnc
from ipysigma import Sigma
g = mnc.datasets.load("github")
places = mnc.plot.layout(g)
by_name = places.to_dict("index")
mnc.view(ig.Graph.Ring(3)).png, Sigma(ig.Graph.Ring(3))
print("pre" + "pared")"""
CALLS = {
    "mnc": ('mnc.view(g, positions=places, color="ml")', ".mnc-view input"),
    "ipysigma": ('Sigma(g, layout=by_name, node_color="ml")', "canvas.sigma-edges"),
}
PAINTED = "async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) }"

with (
    tempfile.TemporaryDirectory() as home,
    tools["chromium_page"]() as page,
    tools["running_lab"](tools["User"](Path(home)), page) as lab,
):
    cells = [PREPARE, *(call for call, _ in CALLS.values())]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = list(map(nbformat.v4.new_code_cell, cells))
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / "v.ipynb")
    lab.open("v.ipynb")
    lab.command("notebook:run-cell-and-select-next")
    page.get_by_text("prepared").wait_for()
    times = {}
    for name, (_, drawn) in CALLS.items():
        start = time.perf_counter()
        lab.command("notebook:run-cell")
        page.locator(drawn).wait_for()
        page.evaluate(PAINTED)
        times[name] = time.perf_counter() - start
        lab.command("notebook:clear-cell-output")
        lab.command("notebook:move-cursor-down")
    row("GitHub on screen (wall time)", "ipysigma", times["ipysigma"], times["mnc"], target=5)
