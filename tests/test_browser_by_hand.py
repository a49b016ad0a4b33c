"""A move with the real pointer in each explorer that is played by hand, in JupyterLab."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

pytestmark = pytest.mark.browser

CELLS = [
    "import igraph as ig\nimport mnc\nmnc.explore.playground()",
    "mnc.explore.modularity_by_hand()",
    "mnc.explore.louvain_moves()",
    "mnc.explore.embed_by_hand()",
    "mnc.explore.attack_by_hand(ig.Graph.Formula('a-b-c-d-e'))",
    """block = ig.Graph.Ring(4)
block.vs["x"], block.vs["y"] = [0, 1, 1, 0], [0, 0, 1, 1]
block.es["length"], block.es["speed"] = 100, 36
mnc.explore.close_a_road(block)""",
]
PLACE = """({picture}, name) => {
    const {target, index} = picture.find(name, 0);
    return picture.screen.toPage([target.xy[2 * index], target.xy[2 * index + 1]]);
}"""


class Player:
    """Plays the explorer of one cell."""

    def __init__(self, lab, number):
        self.mouse = lab.page.mouse
        self.explorer = lab.page.locator(".jp-Cell").nth(number).locator(".mnc-explorer")
        self.canvas = self.explorer.locator("canvas[role=img]")
        lab.page.wait_for_function(
            "c => c.picture.targets.length", arg=self.canvas.element_handle()
        )
        self.explorer.evaluate("element => element.scrollIntoView({block: 'center'})")

    def at(self, node, other=None, *, dx=0, dy=0):
        """Return where a node is on the page, or the middle between two."""
        self.canvas.hover()  # It waits until the page holds still.
        (x, y), (u, v) = (self.canvas.evaluate(PLACE, name) for name in (node, other or node))
        return (x + u) / 2 + dx, (y + v) / 2 + dy

    def drag(self, start, end):
        self.mouse.move(*start)
        self.mouse.down()
        self.mouse.move(*end, steps=4)
        self.mouse.up()

    def press(self, text):
        self.explorer.get_by_role("button", name=text, exact=True).click()

    def sees(self, text):
        self.explorer.locator(".mnc-readout, .mnc-hint").get_by_text(text).wait_for(timeout=30_000)


def test_a_move_in_each(lab, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = new_notebook(cells=list(map(new_code_cell, CELLS)), metadata=kernel)
    nbformat.write(notebook, lab.folder / "by-hand.ipynb")
    lab.open("by-hand.ipynb")
    lab.command("notebook:run-all-cells")

    player = Player(lab, 0)
    player.drag(player.at("D"), player.at("J"))
    player.sees("mean distance: 1.67")
    player.mouse.click(*player.at("I", dy=-70))
    player.sees("nodes: 11")
    player.press("Erase")
    player.sees("Click a node or an edge")
    player.mouse.click(*player.at("A", "B"))
    player.sees("edges: 18")
    player.press("Undo")
    player.sees("edges: 19")
    player.explorer.screenshot(path=tmp_path / "playground.png")

    player = Player(lab, 1)
    player.drag(player.at("16"), player.at("5"))
    player.sees("parts: 2")
    player.press("green")
    player.sees("paint them green")
    player.mouse.click(*player.at("33"))
    player.sees("parts: 3")
    player.explorer.screenshot(path=tmp_path / "modularity.png")

    player = Player(lab, 2)
    player.mouse.click(*player.at("9"))
    player.sees("1 right of 1")
    player.explorer.screenshot(path=tmp_path / "louvain.png")

    player = Player(lab, 3)
    player.drag(player.at("5"), player.at("16", dx=25))
    player.explorer.get_by_role("button", name="Undo", disabled=False).wait_for()
    for _ in range(4):
        player.press("Descend 20 steps")
    player.sees("loss: 0.419")
    player.explorer.screenshot(path=tmp_path / "embedding.png")

    player = Player(lab, 4)
    player.mouse.click(*player.at("c"))
    player.sees("your order parameter: 0.4")
    player.explorer.screenshot(path=tmp_path / "attack.png")

    player = Player(lab, 5)
    player.mouse.click(*player.at("0", "1"))
    player.sees("mean trip time: 17 s (+25.0%)")
    player.mouse.click(*player.at("0", "1", dy=3))
    player.sees("roads closed: 0")
    player.explorer.screenshot(path=tmp_path / "road.png")
    lab.page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")
