"""A student's first week, from an installed wheel, in JupyterLab in Chromium."""

import csv
import shutil
import urllib.error
import urllib.request

import nbformat
import pytest

from tests.conftest import until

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
    picture = page.locator(".mnc-picture canvas[aria-label]")
    picture.wait_for()
    assert page.locator(".jp-OutputArea-output[data-mime-type*=stderr]").count() == 0
    assert page.get_by_text("Jupyter news").count() == 0

    before = picture.screenshot()
    page.locator(".noUi-handle").press("End")
    page.get_by_text("edges: 800").wait_for()
    until(page, lambda: picture.screenshot() != before, 30)

    lab.save(saved.name)
    page.locator(".noUi-handle").press("Home")  # still live after saving
    page.get_by_text("edges: 0").wait_for()

    page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")
    lab.open(saved.name)
    cell = page.locator(".jp-CodeCell", has_text="giant_component()")
    cell.locator(".jp-RenderedImage img").wait_for()
    assert page.get_by_text("Error displaying widget").count() == 0


def test_solutions_are_fetched_in_labs_terminal_and_tabs_tell_a_chapters_notebooks_apart(lab):
    page, name = lab.page, "10-robustness.ipynb"
    lab.open(name)
    page.evaluate("async () => { await jupyterapp.commands.execute('terminal:create-new') }")
    page.locator(".xterm-screen").click()
    page.keyboard.type(f"mnc lab --solutions > {lab.folder}/said 2>&1; touch {lab.folder}/ended\n")
    for _ in range(300):
        if (lab.folder / "ended").exists():
            break
        page.wait_for_timeout(200)
    assert (lab.folder / "ended").exists()  # A second server would not have ended.
    assert "It is open in this JupyterLab" in (lab.folder / "said").read_text()

    show = """async path => { await jupyterapp.commands.execute(
        "docmanager:open", {path, kernelPreference: {shouldStart: false}}) }"""
    for folder in ("problems", "solutions", "demos"):
        page.evaluate(show, f"{folder}/{name}")
    page.locator(".lm-TabBar-tab[title*='Path: demos/']").wait_for()
    labels = page.locator("#jp-main-dock-panel .lm-TabBar-tabLabel", has_text=name)
    prefixes = labels.evaluate_all("all => all.map(e => getComputedStyle(e, '::before').content)")
    assert sorted(prefixes) == ['"Demo: "', '"Problems: "', '"Solutions: "', "none"]


def answer(lab, cell, code):
    """Type over a cell, run it, and return what the check says."""
    cell.locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+a")
    lab.page.keyboard.insert_text(f'{code}\ncheck("2.1", is_graphic)')
    lab.page.keyboard.press("ControlOrMeta+Enter")
    return cell.locator(".jp-OutputArea-output")


def test_solve_save_update_and_be_marked(lab, user, installed, tmp_path):
    only_opened, name = "problems/10-robustness.ipynb", "problems/02-random-graphs.ipynb"
    lab.open(only_opened)
    lab.save(only_opened)  # as JupyterLab does by itself, after two minutes
    lab.open(name)
    imports, cell = (lab.page.locator(".jp-CodeCell").nth(index) for index in (0, 1))
    assert "your code here" in cell.inner_text()
    hint = lab.page.locator("details").first
    assert "has a condition" not in hint.inner_text()
    hint.locator("summary").click()
    assert "has a condition" in hint.inner_text()
    imports.locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+Enter")
    wrong = answer(lab, cell, "is_graphic = lambda d: sum(d) % 2 == 0\nprint(mnc.__file__)")
    wrong.get_by_text("It is wrong on").wait_for()
    assert str(installed) in wrong.first.inner_text()
    right = answer(lab, cell, "import networkx as nx\nis_graphic = lambda d: nx.is_graphical(d)")
    right.get_by_text("✓").wait_for()
    lab.save(name)
    work = (lab.folder / name).read_bytes()
    assert b"nx.is_graphical" in work
    assert not lab.page.outside

    user.run("lab", "--copy-only", "--solutions")
    newer = shutil.copytree(installed, tmp_path / "newer", ignore=shutil.ignore_patterns("*.pyc"))
    for changed in (name, only_opened):
        notebook = nbformat.read(path := newer / "mnc/_data/notebooks" / changed, 4)
        notebook.cells.append(nbformat.v4.new_markdown_cell("New in this release."))
        nbformat.write(notebook, path)
    said = type(user)(user.home, newer).run("lab", "--copy-only")
    assert "0 added, 3 updated" in said  # the one that was only opened, and both solutions
    assert f"A newer {name} exists" in said
    assert (lab.folder / name).read_bytes() == work
    assert b"New in this release." in (lab.folder / only_opened).read_bytes()

    handed_in = user.home / "handed-in"
    (handed_in / "ada").mkdir(parents=True)
    shutil.copy(lab.folder / name, handed_in / "ada")
    (handed_in / "bo.ipynb").write_bytes(work[:500])  # a broken upload
    user.run("grade", handed_in)
    with open(user.home / "marks.csv", encoding="utf-8-sig") as file:
        ada, bo = csv.DictReader(file)
    assert [(row["student"], row["marks"]) for row in (ada, bo)] == [("ada", "1"), ("bo", "0")]
    assert ada["problem 2.1 (of 1)"] == "1"
    assert "bo.ipynb" in bo["notes"]
    assert (handed_in / "ada/02-random-graphs.ipynb").read_bytes() == work
