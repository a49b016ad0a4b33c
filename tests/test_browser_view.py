"""`mnc.view` under a real pointer: in a saved page, in the report and in JupyterLab."""

import io

import igraph as ig
import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

import mnc
from tests.conftest import come_to_rest, expect, until

pytestmark = pytest.mark.browser

ODD = "</script><b>$x$ é"
STREET = f"""
import igraph as ig
import mnc
g = ig.Graph.Lattice([3, 2], circular=False)
g.vs["name"] = ["Ann", "Bo", "Cy", "Di", "José", {ODD!r}]
g.vs["team"], g.vs["age"] = list("xxyyyy"), [31, 45, 27, 52, 38, 60]
g.es["weight"] = [1, 2, 3, 4, 5, 6, 77]
seen = mnc.view(g, color="team", size="age", positions=[(i % 3, i // 3) for i in range(6)])
seen"""


def place(canvas, name):
    return np.array(canvas.evaluate("(canvas, name) => canvas.picture.locate(name)", name))


def selected(canvas):
    return set(canvas.evaluate("canvas => [...canvas.picture.selected]"))


def lasso(page, one, other):
    """Draw a box around two places, with Shift held."""
    (left, top), (right, bottom) = np.minimum(one, other) - 30, np.maximum(one, other) + 30
    page.keyboard.down("Shift")
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in [(right, top), (right, bottom), (left, bottom)]:
        page.mouse.move(*corner, steps=3)
    page.mouse.up()
    page.keyboard.up("Shift")


def tooltip(page, text):
    label = page.get_by_role("tooltip").filter(has_text=text)
    label.wait_for(timeout=20_000)
    return " ".join(label.inner_text().split())


@pytest.fixture
def visit(page, tmp_path):
    """Save a view or a report, open it from disk, and return its first canvas."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def visit(shown):
        page.goto(shown.save(tmp_path / "page.html").as_uri())
        page.locator(".mnc-view input[type=search]").first.wait_for(timeout=60_000)
        # A view that wakes later would move the others.
        expect(page.locator(".mnc-view:not(:has(input[type=search]))")).to_have_count(0)
        come_to_rest(page)
        return page.locator(".mnc-view canvas").first

    yield visit
    assert (errors, page.outside) == ([], [])


@pytest.fixture
def street(visit):
    names = {}
    exec(STREET, names)
    return visit(names["seen"])


def test_the_pointer_tells_attributes_and_weights_and_names_stay_text(page, street):
    page.mouse.move(*place(street, ODD))
    assert tooltip(page, "age") == f"{ODD} degree 2 team y age 60"
    page.mouse.move(*(place(street, "José") + place(street, ODD)) / 2)
    assert tooltip(page, "weight").endswith("weight 77")


def test_search_legend_and_lasso_select(page, street):
    search = page.get_by_role("searchbox")
    search.press_sequentially("jose")
    search.press("Enter")
    assert selected(street) == {"José"}
    assert "age 38" in tooltip(page, "José")
    search.fill("$x$")
    page.get_by_role("button", name=ODD).click()
    assert selected(street) == {ODD}
    search.fill("nobody")
    assert page.get_by_text("No node has such a name.").is_visible()
    page.get_by_role("button", name="x (2)").click()
    assert selected(street) == {"Ann", "Bo"}
    lasso(page, place(street, "Ann"), place(street, "Di"))
    assert selected(street) == {"Ann", "Di"}
    assert page.locator(".mnc-readout").inner_text() == "6 nodes, 7 edges; 2 selected"


def test_a_crowd_of_edges_is_shaded_where_it_runs_also_when_zoomed(page, visit):
    # Two bundles, one level and one slanted, with empty paper between them.
    g = ig.Graph([(0, 1), (2, 3)] * 30_000)
    canvas = visit(mnc.view(g, positions=[(0, 0), (2, 0), (0, 0.5), (2, 1)]))
    darkest = """(canvas, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect();
        const { data } = canvas.getContext("2d").getImageData(x - left - 3, y - top - 3, 7, 7);
        return Math.min(...data);
    }"""
    for _ in range(2):
        a, b, c, d = (place(canvas, name) for name in "0123")
        spots = [(a + b) / 2, (c + d) / 2, (a + b + c + d) / 4]
        level, slanted, between = (canvas.evaluate(darkest, list(spot)) for spot in spots)
        assert max(level, slanted) < 180
        assert between == 255
        page.get_by_role("button", name="Zoom in").click()
        come_to_rest(page)


def test_the_reports_networks_are_views_and_paper_gets_the_still(page, visit):
    canvas = visit(mnc.report(ig.Graph.Formula("hub - a:b:c, a - b, c - d:e, d - e")))
    canvas.scroll_into_view_if_needed()
    page.mouse.move(*place(canvas, "hub"))
    assert tooltip(page, "hub") == "hub degree 3"
    expect(page.locator("#communities .mnc-legend button")).to_have_count(2)
    page.emulate_media(media="print")
    expect(canvas).to_be_hidden()
    until(page, lambda: page.locator("#summary img").bounding_box()["width"] > 800, 30)
    page.emulate_media(media="null")


def test_a_saved_picture_has_the_legend(page, street):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as a picture").click()
    pixels = np.asarray(Image.open(saved.value.path()).convert("RGB"))
    box = street.bounding_box()
    below = pixels[round(pixels.shape[1] * box["height"] / box["width"]) :]
    swatches = "dots => dots.map(dot => dot.style.background.match(/\\d+/g).map(Number))"
    first, second = page.locator(".mnc-legend i").evaluate_all(swatches)
    assert (below == first).all(axis=2).any()
    assert (below == second).all(axis=2).any()


def test_a_heavy_edge_stays_wide_when_it_is_lit(page, street):
    page.mouse.move(*place(street, "José"))
    tooltip(page, "José")
    pixels = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("L"))
    middles = [(place(street, "José") + place(street, end)) / 2 for end in (ODD, "Di")]
    heavy, light = ((pixels[y - 9 : y + 9, x] < 100).sum() for x, y in np.int_(middles))
    assert heavy > light + 1


def test_in_jupyterlab_a_lasso_reaches_python_and_a_save_keeps_a_still(lab):
    cells = [STREET, "print('chosen:', *seen.selected)\nseen.selected = ['Cy']"]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata=kernel)
    nbformat.write(notebook, lab.folder / "view.ipynb")
    page = lab.page
    lab.open("view.ipynb")
    lab.command("notebook:run-cell-and-select-next")
    search, canvas = page.locator(".mnc-view input"), page.locator(".mnc-view canvas")
    search.press_sequentially("ann")  # In a notebook, these keys are also shortcuts.
    assert "age 31" in tooltip(page, "Ann")
    canvas.hover()  # It waits until the page holds still.
    lasso(page, place(canvas, "Bo"), place(canvas, "José"))
    page.locator(".jp-Cell .cm-content").nth(1).click()
    lab.command("notebook:run-cell")
    page.get_by_text("chosen: Bo José").wait_for(timeout=30_000)
    page.get_by_text("1 selected").wait_for(timeout=30_000)
    assert selected(canvas) == {"Cy"}
    lab.save("view.ipynb")
    hint, still = nbformat.read(lab.folder / "view.ipynb", 4).cells[0].outputs
    assert "A still picture" in hint.data["text/plain"]
    assert set(still.data) == {"image/png", "text/plain"}
    assert page.outside == []
