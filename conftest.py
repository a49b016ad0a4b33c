"""Settings shared by unit tests, doctests and nbval."""

import os
import re
import warnings

# Before any import reads them; notebook kernels inherit them too.
os.environ.update(MNC_OFFLINE="1", MNC_QUIET="1")
os.environ.pop("MNC_FULL", None)
os.environ.pop("MPLBACKEND", None)
# Two test processes share two cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
for variable in ("MNC_DATA_DIR", "MNC_DATA_MIRROR"):
    if os.environ.get(variable) and "://" not in os.environ[variable]:
        os.environ[variable] = os.path.abspath(os.path.expanduser(os.environ[variable]))

import igraph
import ipywidgets
import matplotlib
import matplotlib.pyplot as plt
import numpy
import pandas
import pytest

import mnc
from mnc.course.stills import is_hint

matplotlib.use("agg")
EXCUSED = ("uncompared", "stand-in")
NUMBER = re.compile(r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]\d+)?")
VARYING = re.compile(r"(.*)( \(±([\d.e+-]+)\)>?)")


@pytest.fixture(autouse=True)
def _doctest_names_and_figures(doctest_namespace, request):
    if isinstance(request.node, pytest.DoctestItem):  # An example may write files.
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    doctest_namespace.update(mnc=mnc, ig=igraph, np=numpy, pd=pandas)
    yield
    plt.close("all")
    # ipywidgets holds every widget until it is closed, and with it an explorer and its figure.
    ipywidgets.Widget.close_all()


@pytest.fixture(autouse=True)
def _libraries_at_colabs_versions():
    """Excuse what one library says to another there. Python shows neither warning to a user."""
    for text in ("scipy.optimize: The `disp` and `iprint`", "Deprecated in traitlets 4.1"):
        warnings.filterwarnings("ignore", text, DeprecationWarning)


@pytest.fixture
def real():
    """Load a real dataset, or skip the test where there is none."""

    def load(name):
        if not mnc.datasets.available(name):
            pytest.skip(f"needs the dataset {name}")
        return mnc.datasets.load(name)

    return load


def close_enough(new, saved):
    """Whether two lines of an explorer's text differ by no more than the ± that both end with."""
    new, saved = VARYING.fullmatch(new), VARYING.fullmatch(saved)
    if not (new and saved and new[2] == saved[2]):
        return False
    ours, theirs = ([float(n.replace(",", "")) for n in NUMBER.findall(m[1])] for m in (new, saved))
    return NUMBER.split(new[1]) == NUMBER.split(saved[1]) and all(
        abs(a - b) <= float(saved[3]) for a, b in zip(ours, theirs, strict=True)
    )


def forgive_small_differences(new, saved):
    """Give the new explorers their saved lines, where those are close enough."""
    ours, theirs = (
        [o["data"] for o in outputs if o.get("data", {}).get("text/plain", "")[:10] == "<Explorer:"]
        for outputs in (new, saved)
    )
    for data, saved_data in zip(ours, theirs, strict=False):
        lines = data["text/plain"].split("\n")
        for row, line in enumerate(saved_data["text/plain"].split("\n")[: len(lines)]):
            if close_enough(lines[row], line):
                lines[row] = line
        data["text/plain"] = "\n".join(lines)


def says_it_lacks_data(cell, outputs):
    """Whether a cell is marked. It must be so at most once, and as its `needs-data` tag says."""
    texts = [output.get("data", {}).get("text/plain", "") for output in outputs]
    notices = sum(text.startswith(mnc.datasets.STAND_IN_NOTICE) for text in texts)
    assert notices <= 1, f"{notices} stand-in notices in one cell"
    # An explorer, a demo or a check loads data of its own, and all that it finds is compared.
    if not re.search(r"explore\.|Demo\b|check\(", cell.source):
        tagged = "needs-data" in cell.metadata.get("tags", [])
        assert tagged or not notices, "a cell that rests on a stand-in needs the tag needs-data"
        sizes = mnc.datasets.catalogue()["megabytes"]
        no_data = not any(map(mnc.datasets.available, sizes.index[sizes > 0]))
        assert notices or not (tagged and no_data), "a needs-data cell is not marked"
    return any(mnc.datasets.STAND_IN_NOTICE in t or "Cannot be checked here" in t for t in texts)


def pytest_runtest_setup(item):
    """Adapt nbval's comparison to explorers and to stand-in data.

    A cell is run without comparing it only if it says that it lacks the data, so a result that
    rests on a stand-in unmarked fails. With all data at hand, none is excused.
    """
    if not hasattr(item, "cell"):
        return
    compare = item.compare_outputs

    def compare_unless_excused(new, saved):
        if not mnc.datasets.available() and says_it_lacks_data(item.cell, new):
            item.user_properties.append(EXCUSED)
            return True
        forgive_small_differences(new, saved)
        return compare(new, [output for output in saved if not is_hint(output)])

    item.compare_outputs = compare_unless_excused


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("nbval"):
        passed = terminalreporter.stats.get("passed", [])
        count = sum(EXCUSED in map(tuple, report.user_properties) for report in passed)
        terminalreporter.write_line(f"{count} notebook cells ran on stand-in data, uncompared")
