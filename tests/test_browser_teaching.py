"""An instructor runs demos and reads the site, from an installed wheel, with no network."""

import urllib.request

import nbformat
import pytest

pytestmark = pytest.mark.browser

PROJECTORS = [(1280, 720), (1920, 1080)]
IS_ON_SCREEN = """() => [...document.querySelectorAll(
    '.mnc-bar button, .mnc-controls > *, img.widget-image, .mnc-readout span, .mnc-point'
)].map(e => e.getBoundingClientRect()).every(
    box => box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight
)"""


def contents(folder):
    """Python and numba keep their caches where they can write, as for any package."""
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


def test_a_chapters_demo(user, page, installed):
    before = contents(installed)
    with user.serving("demo", "2") as (address, token):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert "login" in direct.open(address).url
        page.goto(f"{address}?token={token}")
        picture = page.locator("img.widget-image")
        picture.wait_for()
        first = picture.screenshot()
        page.get_by_role("button", name="degree 2").click()
        page.get_by_text("one giant holds about 80%").wait_for()
        page.get_by_text("edges: 400").wait_for()
        assert picture.screenshot() != first
        assert "import" not in page.inner_text("body")
        colour = page.locator(".noUi-handle").evaluate("e => getComputedStyle(e).backgroundColor")
        assert colour == "rgb(0, 114, 178)"
        for width, height in PROJECTORS:
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(IS_ON_SCREEN, timeout=30_000)  # Voilà resizes a frame later.
            assert picture.bounding_box()["height"] > 0.65 * height
            size = page.locator(".widget-label:visible").first.evaluate(
                "e => parseFloat(getComputedStyle(e).fontSize)"
            )
            assert size > 0.03 * height

        page.locator(".noUi-handle").press("Home")
        page.get_by_text("one giant holds about 80%").wait_for(state="detached")
        page.keyboard.press("PageDown")
        page.get_by_role("button", name="degree 8").click()
        page.get_by_text("connected: yes").wait_for()
    assert not page.outside
    assert contents(installed) == before


def test_a_demo_on_a_graph_of_ones_own(user, page):
    (user.home / "my class.csv").write_text("".join(f"s{i},s{i + 1}\n" for i in range(11)))
    with user.serving("demo", "distances", "--graph", "my class.csv") as (address, token):
        page.goto(f"{address}?token={token}")
        page.get_by_role("button", name="9 hops").click()
        page.locator(".mod-primary").wait_for()
        assert "12 nodes" in page.inner_text("body")
        assert "grid" not in page.inner_text("body")
        assert page.get_by_role("button", name="20 hops").count() == 0


def test_a_notebook_of_ones_own(user, page):
    (user.home / "greeting.txt").write_text("Good morning")
    cells = [
        nbformat.v4.new_markdown_cell("# Week 3\n$e^{-c}$"),
        nbformat.v4.new_code_cell("print(open('greeting.txt').read())"),
        nbformat.v4.new_code_cell("import mnc\nmnc.explore.giant_component()"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), user.home / "week 3.ipynb")
    with user.serving("demo", "week 3.ipynb") as (address, token):
        page.goto(f"{address}?token={token}")
        page.get_by_text("Good morning").wait_for()
        page.locator("mjx-container").first.wait_for()
        page.locator(".noUi-handle").press("End")
        page.get_by_text("edges: 800").wait_for()
        assert "greeting.txt" not in page.inner_text("body")
    assert not page.outside


def test_reading_the_site(user, page):
    assert "without solutions" in user.run("build")
    site, failed = user.home / "site", []
    page.on("requestfailed", lambda request: failed.append((request.url, request.failure)))
    page.set_viewport_size({"width": 1280, "height": 900})
    page.goto((site / "index.html").as_uri())
    page.locator("header").get_by_text("Explorers").click()
    page.get_by_role("link", name="The giant component").last.click()
    page.wait_for_function("document.querySelector(':target img')?.naturalWidth > 900")
    page.locator("[rel=next]").click()
    page.get_by_role("heading", name="Problem 2.1").wait_for()
    assert "Worked solution" not in page.content()

    page.get_by_role("searchbox").fill("degree tax")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="› 5.4 Modularity").click()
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
