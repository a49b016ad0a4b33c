"""An instructor runs `mnc demo`, and meets it at the address that it hands to the browser."""

import contextlib
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from PIL import Image

import mnc
from mnc.teaching import lecture
from tests.conftest import expect, until

pytestmark = pytest.mark.browser

PROJECTORS = [(1280, 720), (1920, 1080)]
IS_ON_SCREEN = """() => [...document.querySelectorAll(
    '.mnc-bar button, .mnc-controls > *, .mnc-picture canvas, .mnc-readout span, .mnc-point'
)].map(e => e.getBoundingClientRect()).every(
    box => box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight
)"""
# The checkout's compiled code is ready, while a freshly installed wheel's takes minutes.
CHECKOUT = {"PYTHONPATH": ""}


def write_notebook(path, *code, text=None):
    cells = [nbformat.v4.new_markdown_cell(text)] if text else []
    cells += map(nbformat.v4.new_code_cell, code)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


@contextlib.contextmanager
def demo(user, page, *arguments, **variables):
    """Run `mnc demo`, and open in `page` whatever it asks the system's browser to open."""
    script, asked, log = (user.home / name for name in ("browser.sh", "asked.txt", "demo.log"))
    script.write_text(f'#!/bin/sh\necho "$1" > "{asked}"\n')
    script.chmod(0o755)
    asked.write_text("")
    page.goto("about:blank")  # An earlier page would call on the new server.
    environment = user.environment | {"BROWSER": str(script), **variables}
    command = [sys.executable, "-m", "mnc", "demo", *arguments]
    with (
        open(log, "w") as output,
        subprocess.Popen(
            command, cwd=user.home, env=environment, stdout=output, stderr=output
        ) as process,
    ):
        try:
            until(page, lambda: asked.read_text().endswith("\n") or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            handed = asked.read_text().strip()
            page.goto(handed, wait_until="commit")
            page.wait_for_url("http://127.0.0.1:*/**", wait_until="commit")
            assert "login" not in page.url
            yield SimpleNamespace(
                handed=handed,
                address=re.match("http://.*?/", page.url)[0],
                process=process,
                kernels=psutil.Process(process.pid).children,
                printed=log.read_text,
            )
        finally:
            process.terminate()
    assert not page.outside


@contextlib.contextmanager
def unanswered_messages(page):
    """Yield a function that counts the widget messages that the kernel has yet to finish with."""
    sent, done = [], []

    def listen(socket):
        socket.on("framesent", lambda frame: sent.append(b'"comm_msg"' in frame))
        socket.on(
            "framereceived",
            lambda frame: done.append(b'"comm_msg"' in frame and b'"idle"' in frame),
        )

    page.on("websocket", listen)
    yield lambda: sum(sent) - sum(done)
    page.remove_listener("websocket", listen)


def click_every_setting(user, page, chapters, **variables):
    """Return, per setting: it, the point on the page, and whether its slide has met a stand-in."""
    # One lecture holds all the slides: to start a server and a page costs more than the clicks.
    code = "\n".join(f"{chapter.code}\nslides += demo.slides" for chapter in chapters)
    code = f"slides = []\n{code}\ndemo.slides = slides\ndemo"
    write_notebook(user.home / "all.ipynb", code)
    exec(code, names := {})
    seen = []
    page.set_viewport_size({"width": 1280, "height": 720})
    with (
        unanswered_messages(page) as unanswered,
        demo(user, page, "all.ipynb", **CHECKOUT, **variables) as server,
    ):

        def settle():
            """Wait until the kernel has also heard whatever the page echoes of its answer."""
            for _ in range(2):
                page.evaluate("() => new Promise(requestAnimationFrame)")
                until(page, lambda: unanswered() == 0)

        page.locator(".mnc-settings button").first.wait_for()
        for slide in names["demo"].slides:
            expect(page.locator(".mnc-menu option:checked")).to_contain_text(slide.title)
            settle()
            page.locator(".mnc-explorer .mnc-readout").wait_for(state="attached")
            stand_in = mnc.datasets.STAND_IN_NOTICE in page.inner_text(".mnc-stage")
            for setting in slide.settings:
                button = page.get_by_role("button", name=setting.label, exact=True)
                if stand_in and not button.count():  # Its controls cannot take this setting.
                    continue
                button.click()
                settle()
                expect(button).to_have_class(re.compile("mod-primary"))
                settle()
                expect(page.locator(".mnc-stale")).to_have_count(0)
                stand_in |= mnc.datasets.STAND_IN_NOTICE in page.inner_text(".mnc-stage")
                seen.append((setting, page.inner_text(".mnc-point").strip(), stand_in))
                print(setting.label, seen[-1][1:], sep=" | ")
                page.wait_for_function(IS_ON_SCREEN, timeout=30_000)
            page.keyboard.press("PageDown")
        assert len(server.printed().splitlines()) == 2, server.printed()
    return seen


def test_every_saved_setting_makes_its_point(user, page):
    seen = click_every_setting(user, page, lecture.chapters())
    assert not (mnc.datasets.available() and any(stand_in for *_, stand_in in seen))
    assert [point for _, point, _ in seen] == [
        "" if stand_in else setting.point for setting, _, stand_in in seen
    ]


def test_no_point_is_made_on_a_stand_in(user, page, tmp_path):
    no_data = {"MNC_DATA_DIR": str(tmp_path), "MNC_DATA_MIRROR": "", "MNC_OFFLINE": "1"}
    seen = click_every_setting(user, page, [lecture.find("1")], **no_data)
    points = {setting.label: point for setting, point, _ in seen}
    assert points["3 hops"] == points["grid degrees"] == ""
    assert [label for label in points if points[label]] == [
        "small wheel",
        "large wheel",
        "large lollipop",
        "the kite",
        "a short cut",
        "a cut",
    ]


def contents(folder):
    """Python and numba keep their caches where they can write, as for any package."""
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


def test_a_chapters_demo(user, page, installed):
    before = contents(installed)
    with demo(user, page, "2") as server:
        picture = page.locator(".mnc-picture canvas[aria-label]")
        picture.wait_for()
        token = re.search(r"\?token=(\w+)", server.printed())[1]
        assert token not in server.handed  # Other users can read a command line.
        first = picture.screenshot()
        page.get_by_role("button", name="degree 2").click()
        page.get_by_text("one giant holds about 80%").wait_for()
        page.get_by_text("edges: 400").wait_for()
        until(page, lambda: picture.screenshot() != first, 30)
        assert "import" not in page.inner_text("body")
        colour = page.locator(".noUi-handle").evaluate("e => getComputedStyle(e).backgroundColor")
        assert colour == "rgb(0, 114, 178)"
        for width, height in PROJECTORS:
            page.set_viewport_size({"width": width, "height": height})
            # The canvas follows a frame later, and until then its old size may fit as well.
            page.wait_for_function(
                f"c => ({IS_ON_SCREEN})() && c.getBoundingClientRect().height > {0.65 * height}",
                arg=picture.element_handle(),
                timeout=30_000,
            )
            box, tools = picture.bounding_box(), page.locator(".mnc-tools").bounding_box()
            assert box["x"] + box["width"] <= tools["x"] + 1
            size = page.locator(".widget-label:visible").first.evaluate(
                "e => parseFloat(getComputedStyle(e).fontSize)"
            )
            assert size > 0.03 * height

        page.locator(".noUi-handle").press("Home")
        page.get_by_text("one giant holds about 80%").wait_for(state="detached")
        page.keyboard.press("PageDown")
        page.get_by_role("button", name="degree 8").click()
        page.get_by_text("connected: yes").wait_for()
    assert contents(installed) == before


def test_a_demo_on_a_graph_of_ones_own(user, page):
    (user.home / "my class.csv").write_text("".join(f"s{i},s{i + 1}\n" for i in range(11)))
    with demo(user, page, "distances", "--graph", "my class.csv", **CHECKOUT):
        page.get_by_role("button", name="9 hops").click()
        page.locator(".mod-primary").wait_for()
        expect(page.locator("body")).to_contain_text("12 nodes", use_inner_text=True)
        assert "grid" not in page.inner_text("body")
        assert page.get_by_role("button", name="20 hops").count() == 0


def test_a_notebook_of_ones_own_shares_its_folder_with_nobody(user, page):
    (user.home / "greeting.txt").write_text("Good morning")
    Image.new("RGB", (7, 7)).save(user.home / "class.PNG")
    write_notebook(
        user.home / "week 3.ipynb",
        "print(open('greeting.txt').read())",
        "from IPython.display import HTML\nHTML('<img alt=photo src=class.PNG>')",
        "import mnc\nmnc.explore.giant_component()",
        text="# Week 3\n$e^{-c}$",
    )
    with demo(user, page, "week 3.ipynb", **CHECKOUT) as server:
        page.get_by_text("Good morning").wait_for()
        page.locator("mjx-container").first.wait_for()
        expect(page.get_by_alt_text("photo")).to_have_js_property("naturalWidth", 7)
        page.locator(".noUi-handle").press("End")
        page.get_by_text("edges: 800").wait_for()
        slow = """e => {
            e.closest(".mnc-explorer").classList.add("mnc-waiting");
            return getComputedStyle(e, "::before").content;
        }"""
        assert page.locator(".mnc-message-waiting").evaluate(slow) == '"Waiting for Python…"'
        assert "greeting.txt" not in page.inner_text("body")
        assert len(server.printed().splitlines()) == 2, server.printed()

        tokenless = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for name in ("class.PNG", "greeting.txt", "week%203.ipynb"):
            with pytest.raises(urllib.error.HTTPError, match="403"):
                tokenless.open(f"{server.address}voila/files/{name}")
            assert "/login" in tokenless.open(server.address + name).url
        assert page.request.get(f"{server.address}greeting.txt").status == 403


def test_a_kernel_lives_as_long_as_its_page_and_the_page_says_when_it_is_gone(user, page):
    wait = "import os, time\nwhile os.path.exists('hold'): time.sleep(0.05)"
    scratch = "import pathlib, tempfile\npathlib.Path('scratch').write_text(tempfile.mkdtemp())"
    slider = "import ipywidgets\nipywidgets.IntSlider()"
    write_notebook(user.home / "own.ipynb", wait, scratch, slider, text="Hello")
    handle, alert = page.locator(".noUi-handle"), page.locator(".mnc-stopped")
    with demo(user, page, "own.ipynb") as server:
        handle.wait_for()
        (first,) = server.kernels()
        page.reload()
        handle.wait_for()
        # Well before the server would end it for being idle.
        assert not psutil.wait_procs([first], timeout=30)[1]
        assert len(server.printed().splitlines()) == 2, server.printed()

        (user.home / "hold").touch()
        page.reload(wait_until="commit")
        page.get_by_text("Executing").wait_for()
        earlier = server.kernels()
        page.reload(wait_until="commit")  # The notebook is still running.
        (user.home / "hold").unlink()
        handle.wait_for()
        assert not psutil.wait_procs(earlier, timeout=30)[1]
        assert not alert.count()
        assert len(server.printed().splitlines()) == 2, server.printed()

        (current,) = server.kernels()
        current.kill()
        expect(alert).to_contain_text("Reload the page")
        page.reload()
        handle.wait_for()
        (last,) = server.kernels()
        server.process.terminate()
        expect(alert).to_contain_text("This demo has stopped")
        assert not psutil.wait_procs([last], timeout=30)[1]
    assert not Path((user.home / "scratch").read_text()).exists()
