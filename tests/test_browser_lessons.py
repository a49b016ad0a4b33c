"""Run All in every lesson, in the JupyterLab that `mnc lab` starts, and look at the page."""

import os
import re
from pathlib import Path

import nbformat
import pytest

pytestmark = pytest.mark.browser

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
PICTURES = ".jp-OutputArea-output :is(img, canvas)"
UNWANTED = {
    "stderr or an error": "[data-mime-type='application/vnd.jupyter.stderr'], .jp-mod-error",
    "a bar or status line": "progress, .progress, .mnc-progress",
    "Show more outputs": ".jp-TrimmedOutputs",
}
# A library's bar whose widget has closed, or is not drawn yet, is there only as text.
TEXT_BAR = re.compile(r"\dit\s\[|\d%\|")
LOOK = """([unwanted, pictures]) => window.jupyterapp.shell.currentWidget.content.widgets
    .filter(cell => cell.model.type === "code")
    .map(cell => {
        const area = cell.outputArea.node, all = selector => [...area.querySelectorAll(selector)];
        const isDrawn = picture => picture.offsetWidth > 0 && picture.naturalWidth !== 0;
        return {
            ran: cell.model.executionCount !== null,
            found: Object.keys(unwanted).filter(what => all(unwanted[what]).length),
            pictures: all(pictures).filter(isDrawn).length,
            blanks: cell.model.outputs.toJSON()
                .filter(output => output.data && !Object.values(output.data).some(Boolean)).length,
            text: area.innerText,
            plain: cell.model.outputs.toJSON().map(output => output.data?.["text/plain"]).join(),
        };
    })"""


def faults(page, notebook):
    """Compare the page with the notebook's saved outputs, which say where pictures belong."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell, seen in zip(cells, page.evaluate(LOOK, [UNWANTED, PICTURES]), strict=True):
        found = seen["found"]
        if not seen["ran"]:
            found.append("not run")
        if seen["pictures"] < sum("image/png" in output.get("data", {}) for output in cell.outputs):
            found.append("a missing picture")
        if TEXT_BAR.search(seen["text"] + seen["plain"]):
            found.append("a bar's text")
        if seen["blanks"] > 1:  # Jupyter cannot remove the one in which the cell's bars were.
            found.append("empty outputs")
        for words in ("rate exceeded", "Error displaying widget", "Loading widget"):
            if words in seen["text"]:
                found.append(words)
        if found:
            yield f"{', '.join(found)} in {cell.source[:60]!r}: {seen['text'][:300]!r}"


def run_all(lab, name, expected=0):
    """Run a notebook, and list its faults once they are as many as expected, or after a minute."""
    notebook = nbformat.read(lab.folder / name, 4)
    lab.open(name)
    try:
        lab.command("notebook:clear-all-cell-outputs")  # A saved picture must not pass for new.
        lab.command("notebook:run-all-cells")
        for _ in range(120):
            lab.page.wait_for_timeout(500)
            if len(found := list(faults(lab.page, notebook))) == expected:
                break
        if folder := os.environ.get("SCREENSHOTS"):
            for index, area in enumerate(lab.page.locator(".jp-Cell-outputArea:visible").all()):
                area.screenshot(path=Path(folder) / f"{Path(name).stem}-{index:02}.png")
        return found
    finally:
        lab.page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")


@pytest.fixture(scope="module")
def installed():
    """Use the checkout, whose loops are compiled already. test_browser.py tries the wheel."""


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_run_all_leaves_a_clean_page(lab, lesson):
    found = run_all(lab, lesson.name)
    assert not found, "\n".join(found)
    assert "rate exceeded" not in (lab.folder.parent / "lab.log").read_text()


def test_each_fault_is_noticed_and_mncs_own_bars_are_none(lab):
    sources = [
        "import sys, time; from IPython.display import HTML; from mnc.core.notices import progress",
        "for _ in progress(range(9), 'slow'): time.sleep(2.6); break",
        "print('careful', file=sys.stderr)",
        "HTML('<progress></progress>')",
        "for i in range(60): display(i)",
        "'no picture'",
    ]
    cells = list(map(nbformat.v4.new_code_cell, sources))
    cells[-1].outputs = [nbformat.v4.new_output("display_data", {"image/png": "AAAA"})]
    metadata = nbformat.read(LESSONS[0], 4).metadata
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / "x.ipynb")
    expected = [*UNWANTED, "a missing picture"]
    found = run_all(lab, "x.ipynb", len(expected))
    assert [fault.partition(" in ")[0] for fault in found] == expected
