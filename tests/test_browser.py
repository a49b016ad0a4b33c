"""A student's first minutes, in JupyterLab in Chromium."""

import time
import urllib.error
import urllib.request

import pytest

pytestmark = pytest.mark.browser


def test_the_server_is_local_and_wants_its_token(lab):
    assert lab.server["hostname"] == "127.0.0.1"
    assert lab.server["token"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{lab.server['url']}api/contents")


def test_run_drag_save_and_reopen(lab):
    page, saved = lab.page, lab.folder / "00-start-here.ipynb"
    lab.open(saved.name)
    lab.command("notebook:run-all-cells")
    picture = page.locator("img.widget-image")
    picture.wait_for()
    assert page.locator(".jp-OutputArea-output[data-mime-type*=stderr]").count() == 0

    before = picture.screenshot()
    page.locator(".noUi-handle").press("End")
    page.get_by_text("edges: 800").wait_for()
    assert picture.screenshot() != before

    handed_out = saved.read_bytes()
    lab.command("docmanager:save")
    deadline = time.monotonic() + 30
    while saved.read_bytes() == handed_out:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    page.locator(".noUi-handle").press("Home")  # still live after saving
    page.get_by_text("edges: 0").wait_for()

    page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")
    lab.open(saved.name)
    cell = page.locator(".jp-CodeCell", has_text="giant_component()")
    cell.locator(".jp-RenderedImage img").wait_for()
    assert page.get_by_text("Error displaying widget").count() == 0
