"""A real JupyterLab in a real browser, for the tests marked `browser`."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time

import pytest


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


@contextlib.contextmanager
def running_lab(home):
    from playwright.sync_api import sync_playwright

    chromium = os.environ.get("MNC_CHROMIUM") or shutil.which("chromium")
    assert chromium, "Install Chromium, or put its path in MNC_CHROMIUM."
    folders = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    # Draw every cell, not only those in view, so that a test can find any of them.
    settings = home / "CONFIG/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    command = [sys.executable, "-m", "mnc", "lab", home / "course", "--no-browser"]
    command.append("--LabApp.expose_app_in_browser=True")
    with (
        open(home / "lab.log", "w") as log,
        subprocess.Popen(command, env=os.environ | folders, stdout=log, stderr=log) as process,
    ):
        try:
            deadline = time.monotonic() + 120
            while not (
                found := [p for p in home.glob("RUNTIME/jpserver-*.json") if p.stat().st_size]
            ):
                assert process.poll() is None, (home / "lab.log").read_text()
                assert time.monotonic() < deadline
                time.sleep(0.2)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium)
                page = browser.new_page(viewport={"width": 1400, "height": 1000})
                page.set_default_timeout(240_000)
                page.on("dialog", lambda dialog: dialog.accept())
                yield Lab(home / "course", json.loads(found[0].read_text()), page)
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as session:
        yield session
