"""mnc installed from its wheel, its servers, and a real browser, for the tests marked `browser`."""

import contextlib
import gc
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

LOCAL = ("http://127.0.0.1:", "file:", "data:", "blob:")
DATA_SWITCHES = ("MNC_DATA_DIR", "MNC_DATA_MIRROR", "MNC_OFFLINE")


def wait_until(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return found


def until(page, condition, seconds=240):
    """Wait for a condition, while Playwright goes on handling the page's events."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


def expect(locator):
    from playwright import sync_api  # `make test` collects these files without Playwright.

    sync_api.expect.set_options(timeout=60_000)
    return sync_api.expect(locator)


def come_to_rest(page):
    """Let pending layout and a zoom's redrawing happen. Timers fire in order, however late."""
    page.evaluate("() => new Promise(done => setTimeout(requestAnimationFrame, 200, done))")


def history(locator, reading):
    """Return a function that lists what `reading` has given since now, however briefly."""
    seen = locator.evaluate_handle(
        f"""element => {{
            const seen = [], all = {{subtree: true, childList: true, attributes: true}};
            new MutationObserver(() => seen.push(({reading})(element))).observe(element, all);
            return seen;
        }}"""
    )
    return seen.json_value


class User:
    """Somebody with a home folder, Jupyter settings of their own, and mnc in `installed`."""

    def __init__(self, home, installed=None):
        self.home = home
        # Of mnc's switches, a user has only those that say where the data is.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("MNC_") or name in DATA_SWITCHES
        }
        self.environment = inherited | {
            f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")
        }
        if installed:
            self.environment["PYTHONPATH"] = str(installed)

    def run(self, *arguments):
        """Run an mnc command to its end, and return what it printed."""
        done = subprocess.run(**self._call(arguments), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @contextlib.contextmanager
    def serving(self, *arguments):
        """Start `mnc lab` or `mnc demo`, and yield the address and the token that it prints."""
        path = self.home / f"{arguments[0]}.log"
        call = self._call([*arguments, "--no-browser"])
        with open(path, "w") as log, subprocess.Popen(**call, stdout=log, stderr=log) as process:

            def address():
                assert process.poll() is None, path.read_text()
                return re.search(r"(http://127\.0\.0\.1:\d+/)\S*\?token=(\w+)\s", path.read_text())

            try:
                found = wait_until(address)
                # `mnc lab` compiles the whole package meanwhile, which would outlast the tests.
                for child in psutil.Process(process.pid).children():
                    if child.cmdline()[-1:] == ["warm"]:
                        child.terminate()
                yield found.groups()
            finally:
                process.terminate()

    def _call(self, arguments):
        command = [sys.executable, "-m", "mnc", *map(str, arguments)]
        return {"args": command, "cwd": self.home, "env": self.environment}


class Lab:
    """`mnc lab FOLDER`, and a Chromium page that is logged in to it."""

    def __init__(self, folder, server, page):
        self.folder, self.server, self.page = folder, server, page
        self._workspaces = 0

    def open(self, notebook):
        self._workspaces += 1  # A new workspace has a clean layout.
        address = f"{self.server['url']}lab/workspaces/w{self._workspaces}/tree/{notebook}"
        self.page.goto(f"{address}?token={self.server['token']}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )

    def command(self, name):
        self.page.evaluate("async name => { await window.jupyterapp.commands.execute(name) }", name)

    def save(self, notebook):
        before = (self.folder / notebook).read_bytes()
        self.command("docmanager:save")
        wait_until(lambda: (self.folder / notebook).read_bytes() != before)


@contextlib.contextmanager
def chromium_page():
    """Yield a page with no network. Its list `outside` holds the addresses that it asked for."""
    from playwright.sync_api import sync_playwright

    chromium = os.environ.get("MNC_CHROMIUM") or shutil.which("chromium")
    assert chromium, "Install Chromium, or put its path in MNC_CHROMIUM."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(240_000)
        page.on("dialog", lambda dialog: dialog.accept())
        page.outside = []

        def refuse(route):
            page.outside.append(route.request.url)
            route.abort()

        page.route(re.compile(f"^(?!{'|'.join(map(re.escape, LOCAL))})"), refuse)
        yield page


@contextlib.contextmanager
def running_lab(user, page):
    # Draw every cell, not only those in view, so that a test can find any of them.
    settings = user.home / "CONFIG/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    with user.serving("lab", "--LabApp.expose_app_in_browser=True"):
        (server,) = user.home.glob("RUNTIME/jpserver-*.json")
        yield Lab(user.home / "course", json.loads(server.read_text()), page)


@pytest.fixture(scope="module", autouse=True)
def _no_garbage_for_the_next_file():
    """Jupyter's client leaves event loops, whose warnings would fail some later, stricter test."""
    yield
    gc.collect()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder into which pip has installed the wheel, and none of its dependencies."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=Path(__file__).parents[1], check=True, capture_output=True)
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-compile"]
    pip += ["--target", folder / "packages", *folder.glob("*.whl")]
    subprocess.run(pip, check=True, capture_output=True)
    return folder / "packages"


@pytest.fixture(scope="module")
def page():
    with chromium_page() as page:
        yield page


@pytest.fixture(scope="module")
def user(tmp_path_factory, installed):
    return User(tmp_path_factory.mktemp("home"), installed)


@pytest.fixture(scope="module")
def lab(user, page):
    with running_lab(user, page) as session:
        yield session
