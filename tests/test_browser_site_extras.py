"""The site's view and its notebook links, opened from disk."""

import pytest

from mnc.teaching.site import _live, build

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The whole site, with only its views recorded."""
    folder, files = tmp_path_factory.mktemp("site"), _live.Recordings.files

    def views(recordings, *arguments):
        recordings.jobs = {c: job for c, job in recordings.jobs.items() if "mnc.view(" in c[-1]}
        return files(recordings, *arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_live.Recordings, "files", views)
        build(folder, seconds=0)
    return folder


def test_a_lessons_view_answers_the_pointer(site, page):
    page.goto((site / "00-start-here.html").as_uri())
    view = page.locator("[data-kind=view]")
    view.scroll_into_view_if_needed()
    view.get_by_text("77 nodes, 254 edges").wait_for()
    canvas = view.locator("canvas").first
    canvas.scroll_into_view_if_needed()
    page.mouse.click(*canvas.evaluate("c => Object.values(c.picture.locate('Valjean'))")[:2])
    assert "36" in view.get_by_role("tooltip").inner_text()
    assert "1 selected" in view.inner_text()
    assert not page.outside


@pytest.mark.parametrize("name", ["02-random-graphs", "problems/01-graph-theory"])
def test_a_notebook_is_downloaded_whole(site, page, name):
    page.goto((site / f"{name}.html").as_uri())
    with page.expect_download() as started:
        page.get_by_text("Download this notebook").click()
    offered = site / f"{name}.ipynb"
    assert started.value.suggested_filename == offered.name
    assert started.value.path().read_bytes() == offered.read_bytes()
