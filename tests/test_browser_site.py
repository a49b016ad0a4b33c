"""The site's explorers and slides, opened from disk with no kernel and no network."""

import re

import igraph as ig
import pytest

import mnc
from mnc.teaching.site import _live, build
from tests.conftest import expect, history

pytestmark = pytest.mark.browser
RECORDED = ("mnc.explore.giant_component()", "mnc.explore.modularity_by_hand()")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The whole site, with two explorers recorded on the smallest grid."""
    folder, files = tmp_path_factory.mktemp("site"), _live.Recordings.files

    def few_files(recordings, *arguments):
        recordings.jobs = {(call,): recordings.jobs[call,] for call in RECORDED}
        return files(recordings, *arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_live.Recordings, "files", few_files)
        build(folder, seconds=0)
    return folder


def words(html):
    return re.sub(r"<[^>]*>|\s", "", html)


def test_a_lessons_explorer_loads_when_seen_and_shows_the_kernels_results(site, page):
    page.goto((site / "02-random-graphs.html").as_uri())
    assert not page.locator("script[src*=recordings]").count()
    figure = page.locator("#explore-giant_component")
    figure.scroll_into_view_if_needed()
    slider, kernel = figure.locator("input[type=range]"), mnc.explore.giant_component()

    def agrees():
        kernel.apply(mean_degree=float(slider.get_attribute("aria-valuetext")))
        return words(figure.locator(".mnc-readout").inner_html()) == words(kernel.readout_html)

    seen = set()
    for key in ("Home", "ArrowRight", "ArrowRight", "End"):
        slider.press(key)
        assert agrees()
        seen.add(kernel.result.mean_degree)
    assert len(seen) == 4
    canvas = figure.locator("canvas").first
    canvas.hover()  # It waits until the page holds still.
    page.mouse.move(*canvas.evaluate("c => Object.values(c.picture.locate('7'))")[:2])
    expect(figure.get_by_role("tooltip")).to_contain_text("degree")

    values = history(slider, "e => e.ariaValueText")
    figure.get_by_text("Play").click()
    figure.locator("[aria-valuetext='4.00']").wait_for()
    assert values()[0] != "4.00"
    figure.get_by_text("New sample").click()
    kernel.new_sample()
    assert agrees()
    assert not page.outside


def test_a_demo_is_slides_with_its_saved_settings(site, page):
    page.goto((site / "demos/05-communities.html").as_uri())
    slide = page.locator(".slide:visible")
    slide.get_by_role("button", name="beat it").click()
    assert "0.420 is the optimum" in slide.locator(".mnc-point").inner_text()
    assert "0.42" in slide.locator(".mnc-readout").inner_text()
    assert "run the notebook" in slide.inner_text()
    slide.get_by_role("slider", name="move").press("End")
    assert "Node 9 changes sides, and 0.420" not in slide.locator(".mnc-point").inner_text()
    page.keyboard.press("PageDown")
    assert slide.locator("h2").inner_text() == "Louvain, move by move"


def test_an_explorer_saved_as_one_page_works(page, tmp_path):
    explorer = mnc.explore.clustering_gap()
    page.goto(explorer.save(tmp_path / "own.html", seconds=0).as_uri())
    page.locator("input[type=range]").first.press("End")
    slider = next(iter(explorer.controls.values()))
    slider.index = len(slider.options) - 1
    assert words(page.locator(".mnc-readout").inner_html()) == words(explorer.readout_html)


def test_a_click_on_a_node_picks_it(page, tmp_path):
    explorer = mnc.explore.distances(ig.Graph.Formula("a-b-c-d-e, b-f"))
    page.goto(explorer.save(tmp_path / "picks.html").as_uri())
    before, canvas = explorer.readout_html, page.locator("canvas").first
    canvas.hover()
    page.mouse.click(*canvas.evaluate("c => Object.values(c.picture.locate('e'))")[:2])
    explorer.gesture("click", node="e")
    assert page.locator("select option:checked").first.inner_text().startswith("e")
    assert words(page.locator(".mnc-readout").inner_html()) == words(explorer.readout_html)
    assert explorer.readout_html != before
