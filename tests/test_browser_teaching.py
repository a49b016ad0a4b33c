"""An instructor builds the site from an installed wheel, and reads it with no network."""

from pathlib import Path

import pytest

from tests.conftest import come_to_rest

pytestmark = pytest.mark.browser
AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .map(found => [found.id, found.nodes[0].html, found.nodes[0].failureSummary])"""
# One page of each kind.
SAMPLE = [
    *("index.html", "search.html?q=core", "explorers.html", "10-robustness.html"),
    *("problems/03-centrality.html", "solutions/10-robustness.html", "demos/10-robustness.html"),
    *("api/mnc.robustness.html", "source/mnc.plot.style.html", "docs/teaching.html"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    from mnc.teaching.site import build

    build(folder := tmp_path_factory.mktemp("site"), solutions=True, seconds=None)
    return folder


@pytest.mark.parametrize("width", [1280, 390])
def test_axe_finds_nothing_serious(site, page, width):
    page.set_viewport_size({"width": width, "height": 800})
    found = {}
    for address in SAMPLE:
        page.goto(f"{site.as_uri()}/{address}")
        page.add_script_tag(path=AXE)
        come_to_rest(page)  # What is too wide gets its tab stop once it is laid out.
        found[address] = page.evaluate(SERIOUS)
    assert not any(found.values()), "\n".join(map(str, found.items()))


def test_a_search_finds_the_lesson_first_and_a_wide_formula_shows_that_it_scrolls(site, page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{site.as_uri()}/search.html?q=modularity")
    first = page.locator("#found a").first
    assert first.inner_text().endswith("5.4 Modularity")
    first.click()
    page.locator(".formula[tabindex]").first.wait_for()
    page.wait_for_function(
        """() => [...document.querySelectorAll(".formula")].every(box =>
            box.scrollWidth > box.clientWidth + 1
                === getComputedStyle(box).backgroundImage.includes("gradient"))""",
        timeout=30_000,
    )


def test_reading_the_site(user, page):
    assert "without solutions" in user.run("build", "--stills")
    site, failed = user.home / "site", []
    page.on("requestfailed", lambda request: failed.append((request.url, request.failure)))
    page.set_viewport_size({"width": 1280, "height": 900})
    page.goto((site / "index.html").as_uri())
    page.locator("header").get_by_text("Explorers").click()
    page.get_by_role("link", name="The giant component", exact=True).click()
    page.wait_for_function("document.querySelector(':target img')?.naturalWidth > 900")
    page.locator("[rel=next]").click()
    page.get_by_role("heading", name="Problem 2.1").wait_for()
    page.wait_for_load_state()
    assert "Worked solution" not in page.content()

    page.get_by_role("searchbox").fill("degree tax")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="› 5.4 Modularity").click()
    page.wait_for_url("**/05-*")
    page.evaluate("async () => { await document.fonts.ready }")
    brace, fraction = (
        page.locator(".formula", has_text="degree tax").locator(part).last.bounding_box()
        for part in ("mo:text('(')[stretchy=true]", "mfrac")
    )
    assert brace["height"] > 0.8 * fraction["height"]

    page.set_viewport_size({"width": 390, "height": 800})
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path.name
    assert not page.outside
    assert not [address for address, why in failed if "FILE_NOT_FOUND" in why]
