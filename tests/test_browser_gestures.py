"""Each gesture with the real pointer and a real kernel, in JupyterLab and in a demo."""

import re

import nbformat
import pytest
from PIL import Image

from tests.conftest import history, until

pytestmark = pytest.mark.browser

# The read-out says what Python has heard. The tool menu decides what a drag means.
EXPLORER = """
import numpy as np
import mnc
from mnc.explore import Explorer, choice, slider
from mnc.plot.artists.graph import GraphDrawing

NAMES, heard = ["Ann", "<b>Bo</b>", "李雷", 7], []
XY, EDGES = np.array([[0, 0], [2, 0], [2, 2], [0, 2.0]]), np.array([[0, 1], [1, 2], [2, 3]])

def setup(figure):
    drawing = GraphDrawing(figure.subplots())
    drawing.frame(XY, 0.2)
    drawing.describe(NAMES, {"age": [31, 45, 27, 8]})
    return lambda r: drawing.show(XY, EDGES[: r.step], area=200 + 10 * r.step)

def hear(g):
    details = {"click": g.edge or g.node, "link": (g.node, g.other), "paint": g.nodes}
    heard.append(f"{g.kind} {details.get(g.kind, g.node)} at {np.round(g.xy).astype(int)}")

def use(change):
    explorer.gestures = {} if change.new == "none" else {change.new: hear}

tool = choice("tool", ["none", "click", "link", "drop", "paint"])
tool.observe(use, "value")
explorer = None
explorer = Explorer(
    "A path",
    controls={"step": slider("step", 0, 3, 3), "start": choice("start", NAMES[:3]), "tool": tool},
    compute=lambda **values: {}, setup=setup, code=str, play="step", picks={"start": lambda n: n},
    readout=lambda r: {
        "now": f"{r.step} {r.start} {r.tool}",
        "heard": heard[-1:],
        "chosen": explorer and explorer.selected,
    },
)
explorer"""
RERUN = """
import gc, weakref
import mnc
made = globals().get("made", [])
def make():
    explorer = mnc.explore.giant_component()
    made.append(weakref.ref(explorer))
    return explorer
gc.collect()
print("alive", sum(ref() is not None for ref in made), "of", len(made))
make()"""


def write(path, code):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


class Hand:
    """The pointer over an explorer, and the messages that its page has sent to the kernel."""

    def __init__(self, page):
        self.page, self.mouse, self.sent = page, page.mouse, []
        self.canvas = page.locator(".mnc-explorer canvas")
        page.on("websocket", lambda socket: socket.on("framesent", self._note))

    def _note(self, frame):
        if isinstance(frame, bytes) and b'"comm_msg"' in frame:
            self.sent.append(frame)

    def at(self, name):
        return self.canvas.evaluate("(canvas, name) => canvas.picture.locate(name)", name)

    def drag(self, first, *others):
        self.mouse.move(*first)
        self.mouse.down()
        for point in others:
            self.mouse.move(*point, steps=3)
        self.mouse.up()

    def reads(self, text):
        self.page.locator(".mnc-readout", has_text=text).wait_for(timeout=30_000)

    def use(self, tool):
        self.page.get_by_label("tool", exact=True).select_option(tool)
        self.page.locator(".mnc-readout span", has_text="now:").filter(has_text=tool).wait_for()


@pytest.fixture(params=["lab", "demo"])
def hand(request, user, page, tmp_path):
    hand = Hand(page)
    if request.param == "lab":
        lab = request.getfixturevalue("lab")
        write(lab.folder / "path.ipynb", EXPLORER)
        lab.open("path.ipynb")
        lab.command("notebook:run-all-cells")
        page.locator("canvas[aria-label*='4 nodes']").wait_for()
        page.locator(".mnc-explorer").evaluate("element => element.scrollIntoView()")
        yield hand
        page.screenshot(path=tmp_path / "end.png")
        page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")
        return
    write(user.home / "path.ipynb", EXPLORER)
    with user.serving("demo", "path.ipynb") as (address, token):
        page.goto(f"{address}?token={token}")
        page.locator("canvas[aria-label*='4 nodes']").wait_for()
        yield hand
        page.screenshot(path=tmp_path / "end.png")


def test_every_gesture(hand):
    page, mouse = hand.page, hand.mouse
    until(page, lambda: any(b'"rest"' in frame for frame in hand.sent), 60)
    ann, bo, li, seven = places = [hand.at(name) for name in ("Ann", "<b>Bo</b>", "李雷", "7")]
    middle = (ann[0] + li[0]) / 2, (ann[1] + li[1]) / 2

    hand.sent.clear()
    mouse.move(*bo)
    page.get_by_role("tooltip").filter(has_text="<b>Bo</b>").filter(has_text="age 45").wait_for()
    mouse.move(*middle)
    page.keyboard.down("Control")
    mouse.wheel(0, -20)
    page.keyboard.up("Control")
    page.wait_for_function(
        "document.querySelector('.mnc-paper canvas').picture.viewport.zooms.size"
    )
    zoomed = hand.at("Ann")
    assert zoomed[0] < ann[0] - 10
    hand.drag(middle, (middle[0] + 15, middle[1]))
    assert hand.at("Ann") == pytest.approx([zoomed[0] + 15, zoomed[1]], abs=1.5)
    page.get_by_role("button", name="Reset the view").click()
    assert hand.at("Ann") == pytest.approx(ann, abs=1)
    hand.drag(ann, middle)
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as a picture").click()
    assert saving.value.suggested_filename == "A path.png"
    assert Image.open(saving.value.path()).width >= 2400
    assert not hand.sent

    steps = history(page.locator(".mnc-readout"), r"e => e.innerText.match(/now: (\d) Ann/)?.[1]")
    page.get_by_role("button", name="Play").click()
    until(page, lambda: re.search("0+1+2+3", "".join(filter(None, steps()))), 60)
    page.get_by_role("button", name="Play").wait_for()
    assert hand.at("Ann") == pytest.approx(middle, abs=1.5)  # It is still where it was dragged.
    mouse.move(*middle)
    page.get_by_role("button", name="Reset the view").click()

    mouse.click(*li)
    hand.reads("now: 3 李雷")
    hand.reads("chosen: ['李雷']")
    left, right, top, bottom = ann[0] - 30, ann[0] + 40, seven[1] - 25, ann[1] + 25
    hand.drag((left, top), (right, top), (right, bottom), (left, bottom))
    hand.use("click")
    hand.reads("chosen: ['Ann', 7]")

    mouse.click(*seven)
    hand.reads("click 7 at [0 2]")
    mouse.click(bo[0], middle[1])
    hand.reads("click ('<b>Bo</b>', '李雷') at [2 1]")
    mouse.click(*middle)
    hand.reads("click None at [1 1]")
    hand.use("link")
    hand.drag(ann, li)
    hand.reads("link ('Ann', '李雷')")
    hand.use("drop")
    hand.drag(seven, middle)
    hand.reads("drop 7 at [1 1]")
    hand.use("paint")
    hand.drag(*places[:3])
    hand.reads("paint ('Ann', '<b>Bo</b>', '李雷')")

    hand.use("link")
    mouse.move(*bo)
    hand.canvas.focus()
    for key in ("Space", "ArrowUp", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    hand.reads("link ('<b>Bo</b>', 7)")


def test_a_cell_that_runs_again_lets_go_of_its_explorer(lab):
    write(lab.folder / "rerun.ipynb", RERUN)
    lab.open("rerun.ipynb")
    for run in range(6):
        lab.command("notebook:run-all-cells")
        lab.page.get_by_text(f"of {run}").wait_for()
    # IPython's _, __ and ___ hold the last three values.
    assert "alive 3 of 5" in lab.page.inner_text(".jp-OutputArea")
    lab.page.locator(".noUi-handle").press("End")
    lab.page.locator("canvas[aria-label*='800 edges']").wait_for()
    lab.page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")
