"""Settings shared by unit tests, doctests and nbval."""

import os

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
import matplotlib
import matplotlib.pyplot as plt
import numpy
import pandas
import pytest

import mnc

matplotlib.use("agg")
EXCUSED = ("uncompared", "stand-in")
notebooks_on_stand_ins = set()


@pytest.fixture(autouse=True)
def _doctest_names_and_figures(doctest_namespace, request):
    if isinstance(request.node, pytest.DoctestItem):  # An example may write files.
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    doctest_namespace.update(mnc=mnc, ig=igraph, np=numpy, pd=pandas)
    yield
    plt.close("all")


@pytest.fixture
def real():
    """Load a real dataset, or skip the test where there is none."""

    def load(name):
        if not mnc.datasets.available(name):
            pytest.skip(f"needs the dataset {name}")
        return mnc.datasets.load(name)

    return load


def pytest_runtest_setup(item):
    """Once a notebook has met a stand-in, run its `needs-data` cells without comparing them."""
    if not hasattr(item, "cell") or mnc.datasets.available():
        return
    compare = item.compare_outputs

    def compare_unless_excused(new, saved):
        if mnc.datasets.STAND_IN_NOTICE in str(new):
            notebooks_on_stand_ins.add(item.path)
        if item.path in notebooks_on_stand_ins and "needs-data" in item.cell.metadata.get(
            "tags", []
        ):
            item.user_properties.append(EXCUSED)
            return True
        return compare(new, saved)

    item.compare_outputs = compare_unless_excused


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("nbval"):
        passed = terminalreporter.stats.get("passed", [])
        count = sum(EXCUSED in map(tuple, report.user_properties) for report in passed)
        terminalreporter.write_line(f"{count} notebook cells ran on stand-in data, uncompared")
