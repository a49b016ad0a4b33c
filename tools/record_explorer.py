"""Records the README's picture: the real pointer on an explorer in JupyterLab.

    python tools/record_explorer.py docs/explorer.gif

It needs what `make browser` needs. A frame is taken after each step, so the pace is set here.
"""

import io
import runpy
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from PIL import Image

TESTS = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "conftest.py"))
CELL = "import mnc\n\nmnc.explore.giant_component()"
NODE = "103"  # It is in the giant component.
# A screenshot has no pointer in it, so the page draws an arrow wherever it hears the real one.
ARROW = """() => {
    const arrow = document.body.appendChild(document.createElement("div"));
    arrow.style = "position: fixed; z-index: 99999; pointer-events: none; margin: -16px";
    arrow.innerHTML = `<svg width="48" height="48"><circle cx="16" cy="16" fill="#0004"/>
        <path d="M16 16v23l6-5 4 9 4-2-4-9h8z" stroke="white" stroke-width="1.5"/></svg>`;
    for (const kind of ["pointermove", "pointerdown", "pointerup"]) addEventListener(kind, e => {
        Object.assign(arrow.style, {left: `${e.clientX}px`, top: `${e.clientY}px`});
        arrow.querySelector("circle").setAttribute("r", e.buttons ? 14 : 0);
    }, true);
}"""


class Film:
    """The pointer on a page, and the frames that have been taken of one box in it."""

    def __init__(self, page: Any, box: dict[str, float], start: np.ndarray) -> None:
        self.page, self.box, self.at = page, box, start
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def hold(self, milliseconds: int) -> None:
        """Take a frame, once the kernel has answered."""
        self.page.wait_for_function(
            "jupyterapp.shell.currentWidget.sessionContext.kernelDisplayStatus === 'idle'"
        )
        TESTS["come_to_rest"](self.page)
        self.frames.append(Image.open(io.BytesIO(self.page.screenshot(clip=self.box))))
        self.durations.append(milliseconds)

    def move(self, to: np.ndarray, steps: int, milliseconds: int = 60) -> None:
        """Move the pointer in a straight line."""
        for point in np.linspace(self.at, to, steps + 1)[1:]:
            self.page.mouse.move(*point)
            self.page.wait_for_timeout(300)
            self.hold(milliseconds)
        self.at = to

    def save(self, path: str) -> None:
        """Write a GIF. With one palette, each frame stores only the pixels that have changed."""
        pixels = np.vstack([np.asarray(frame.convert("RGB")) for frame in self.frames[::8]])
        palette = Image.fromarray(pixels).quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=1)
        first, *rest = (
            frame.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
            for frame in self.frames
        )
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def perform(page: Any) -> Film:
    """Move the slider, point at a node, and drag it aside."""
    explorer, handle = page.locator(".mnc-explorer"), page.locator(".noUi-handle")
    canvas = explorer.locator("canvas[aria-label*='400 nodes']")
    canvas.wait_for()
    page.evaluate(ARROW)
    TESTS["come_to_rest"](page)
    box, track = explorer.bounding_box(), page.locator(".noUi-base").bounding_box()

    def at_degree(degree: float) -> np.ndarray:
        return np.array([track["x"] + track["width"] * degree / 4, track["y"] + 2])

    film = Film(page, box, at_degree(0.4))
    handle.hover()
    page.mouse.down()
    page.mouse.move(*film.at)
    page.get_by_text("edges: 80").wait_for()
    film.hold(700)
    film.move(at_degree(1.8), 14, 170)
    page.mouse.up()
    film.hold(600)
    node = np.array(canvas.evaluate("(canvas, name) => canvas.picture.locate(name)", NODE))
    film.move(node, 6, 260)
    film.hold(1500)
    page.mouse.down()
    film.move(node + np.array([-105, 70]), 8)
    page.mouse.up()
    film.hold(900)
    film.move(node + np.array([-125, 110]), 2)
    film.hold(1500)
    return film


def main(output: str) -> None:
    """Start JupyterLab on a notebook of one cell, and film it."""
    with tempfile.TemporaryDirectory() as home, TESTS["chromium_page"]() as page:
        page.set_viewport_size({"width": 1330, "height": 900})
        with TESTS["running_lab"](TESTS["User"](Path(home)), page) as lab:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            cells = [nbformat.v4.new_code_cell(CELL)]
            notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
            nbformat.write(notebook, lab.folder / "film.ipynb")
            lab.open("film.ipynb")
            lab.command("notebook:run-all-cells")
            perform(page).save(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
