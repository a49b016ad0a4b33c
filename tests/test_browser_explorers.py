"""An explorer under a student's hands, in JupyterLab on a laptop's screen."""

import base64

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.conftest import expect, until

pytestmark = pytest.mark.browser

EXPLORER = """
import time
import mnc
from mnc.explore import Explorer, choice, slider

def compute(share, dim, pause):
    time.sleep(pause)
    seen.append(share)
    return {}

def setup(figure):
    ax = figure.subplots()
    ax.set(xlim=(0, 1), ylim=(0, 33))
    (dot,) = ax.plot([], [], "o", markersize=20)
    return lambda result: dot.set_data([result.share], [result.dim])

seen, NAME = [], "Ke$ha $tar"
Explorer(
    "A dot",
    controls={
        "share": slider("share", 0.05, 1, 0.5, step=0.05),
        "dim": choice("dimensions", [2, 4, 8, 16, 32], ordered=True),
        "pause": choice("pause", [0, 600]),
    },
    compute=compute, setup=setup, code=str, slow=SLOW,
    readout=lambda r: {"share": repr(r.share), "dim": r.dim, "frames": len(seen), "by": NAME},
)"""
NAMES = """
import igraph as ig
import pandas as pd
graph = ig.Graph.Star(6)
graph.vs["name"] = ["Ke$ha $tar", *"abcde"]
display(mnc.plot.table({"degree": {"Ke$ha $tar": 5}}))
mnc.plot.use_style()
display(pd.DataFrame({"degree": graph.degree()}, index=graph.vs["name"]))
from IPython.display import HTML
HTML("A formula: $x^2$")"""


@pytest.fixture
def start(lab, request, tmp_path):
    """Open a notebook of these cells, run the first, and return its explorer."""

    def start(*cells):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata=kernel)
        nbformat.write(notebook, lab.folder / f"{request.node.name}.ipynb")
        lab.page.set_viewport_size({"width": 1366, "height": 650})
        lab.open(f"{request.node.name}.ipynb")
        lab.command("notebook:run-cell-and-select-next")
        explorer = lab.page.locator(".mnc-explorer")
        explorer.locator(".mnc-message-waiting").wait_for(state="attached")
        explorer.locator(".noUi-handle").first.wait_for()
        explorer.evaluate("element => element.scrollIntoView()")
        return explorer

    yield start
    lab.page.screenshot(path=tmp_path / "end.png")
    lab.page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")


def type_beside(explorer, slider, text):
    explorer.locator(".widget-readout").nth(slider).click()
    explorer.page.keyboard.press("ControlOrMeta+a")
    explorer.page.keyboard.type(f"{text}\n")


def expect_dimmed(explorer, dimmed=True):
    expect(explorer.locator(".mnc-picture")).to_have_css("opacity", "0.3" if dimmed else "1")


def test_typed_values_are_applied_and_the_view_is_saved(lab, user, start, request):
    explorer = start(EXPLORER.replace("SLOW", "False"))
    type_beside(explorer, 0, "0.94")
    explorer.get_by_text("share: 0.95").wait_for()
    type_beside(explorer, 1, "many")
    explorer.get_by_text("“many” is no value of dimensions").wait_for()
    type_beside(explorer, 1, "30")
    explorer.get_by_text("dim: 32").wait_for()
    expect(explorer.locator(".widget-readout")).to_have_text(["0.95", "32"])
    expect(explorer.locator(".mnc-readout b")).to_have_text(["0.95", "32", "3", "Ke$ha $tar"])

    name = f"{request.node.name}.ipynb"
    views = user.home / "RUNTIME" / "mnc-views"
    # The view is kept once the frames have come to rest.
    until(lab.page, lambda: any("dim: 32" in view.read_text() for view in views.glob("*.json")))
    lab.save(name)
    lab.page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")
    lab.open(name)
    hint = lab.page.get_by_text("share = 0.95; dimensions = 32; pause = 0. Run this cell")
    hint.evaluate("element => element.scrollIntoView()")
    expect(hint).to_be_visible()
    still = lab.page.locator(".jp-RenderedImage img").get_attribute("src")
    exec(EXPLORER.replace("SLOW", "False").replace("\nExplorer(", "\ne = Explorer("), own := {})
    own["e"].apply(share=0.95, dim=32)
    assert base64.b64decode(still.partition(",")[2]) == own["e"].png


def test_a_busy_kernel_and_an_interrupt_are_explained(lab, start, tmp_path):
    explorer = start(EXPLORER.replace("SLOW", "True"), "print('asleep'); time.sleep(600)")
    lab.page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-cell') }")
    lab.page.locator(".jp-OutputArea-output", has_text="asleep").wait_for()
    explorer.evaluate("element => element.scrollIntoView()")
    expect_dimmed(explorer, False)
    explorer.locator(".noUi-handle").first.press("End")
    # Some versions of JupyterLab answer on another thread, so that there is nothing to wait for.
    waiting = lab.page.locator(".mnc-waiting")
    waiting.or_(explorer.get_by_text("share: 1.0")).first.wait_for()
    if not waiting.count() or explorer.get_by_text("share: 1.0").count():
        pytest.skip("this JupyterLab redraws while a cell runs")
    lab.page.screenshot(path=tmp_path / "waiting.png")
    expect_dimmed(explorer)
    words = "e => getComputedStyle(e, '::before').content"
    assert "If a cell is running" in explorer.locator(".mnc-message-waiting").evaluate(words)
    lab.command("notebook:interrupt-kernel")
    explorer.get_by_text("share: 1.0").wait_for()
    waiting.wait_for(state="detached")
    expect_dimmed(explorer, False)

    explorer.locator("select").select_option("600")
    explorer.get_by_text("Working…").wait_for()
    lab.command("notebook:interrupt-kernel")
    explorer.get_by_text("Interrupted. The picture shows the earlier settings.").wait_for()
    lab.page.screenshot(path=tmp_path / "interrupted.png")
    expect_dimmed(explorer)
    explorer.locator("select").select_option("0")
    explorer.get_by_text("Interrupted").wait_for(state="detached")
    waiting.wait_for(state="detached")
    expect_dimmed(explorer, False)


def test_an_error_is_in_view_and_names_stay_text(lab, start, tmp_path):
    explorer = start("import mnc\nmnc.explore.spa_growth()", NAMES)
    type_beside(explorer, 1, "0.95")
    explorer.locator(".widget-slider", has_text="A₁").locator(".noUi-handle").press("End")
    message = explorer.locator(".mnc-note:not(.mnc-working)")
    message.wait_for()
    lab.page.screenshot(path=tmp_path / "error.png")

    def is_in_view():
        box, controls = message.bounding_box(), explorer.locator(".mnc-controls").bounding_box()
        return box and box["y"] + box["height"] < min(600, controls["y"] + controls["height"] + 120)

    until(lab.page, is_in_view, 30)
    expect_dimmed(explorer)

    lab.command("notebook:run-all-cells")
    lab.page.locator("mjx-container").last.scroll_into_view_if_needed()
    expect(lab.page.locator("table.dataframe th", has_text="Ke$ha $tar")).to_have_count(2)
    assert lab.page.locator("table mjx-container").count() == 0
