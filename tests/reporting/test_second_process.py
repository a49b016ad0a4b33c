"""The sections that run on another core."""

import subprocess
import sys

import igraph as ig
import pytest

import mnc
from mnc.reporting import _second_process, page
from mnc.reporting.sections import TOPICS

KEYS = ["degrees", "embedding", "robustness", "geometry"]


@pytest.fixture(autouse=True)
def _two_cores(monkeypatch):
    monkeypatch.setattr(page, "TOPICS", [topic for topic in TOPICS if topic.key in KEYS])
    monkeypatch.setattr(_second_process, "MIN_EDGES", 1)
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)


@pytest.fixture
def done_here(monkeypatch):
    keys, analyse = [], page._analyse
    monkeypatch.setattr(page, "_analyse", lambda t, study: keys.append(t.key) or analyse(t, study))
    return keys


def test_the_page_is_the_same_on_one_core_and_on_two(monkeypatch, tmp_path, done_here):
    g = ig.Graph.Famous("Zachary").as_directed("acyclic") + 2
    g.es["weight"] = [1 + e % 3 for e in range(g.ecount())]
    g.vs["unpicklable"] = [lambda: 0]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(filter(None, sys.path)))
    (tmp_path / "random.py").write_text("raise SystemExit(1)")
    on_two = mnc.report(g)
    assert done_here == ["degrees", "robustness"]
    assert list(on_two.findings) == KEYS
    monkeypatch.setattr("joblib.cpu_count", lambda: 1)
    assert mnc.report(g).html == on_two.html
    assert set(done_here) == set(KEYS)


def test_what_the_second_process_fails_to_do_is_done_here(monkeypatch, done_here):
    monkeypatch.setattr(_second_process, "PROGRAM", "raise MemoryError")
    assert "No triangles" in mnc.report(ig.Graph.Ring(4)).findings["geometry"].headline
    assert set(done_here) == set(KEYS)


def test_an_interrupt_ends_the_second_process(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    begun, start = [], subprocess.Popen
    monkeypatch.setattr(
        "subprocess.Popen", lambda *a, **k: begun.append(start(*a, **k)) or begun[-1]
    )
    monkeypatch.setattr(_second_process, "PROGRAM", "import time; time.sleep(600)")
    monkeypatch.setattr(page, "_analyse", interrupt)
    with pytest.raises(KeyboardInterrupt):
        mnc.report(ig.Graph.Ring(4))
    assert [bool(process.returncode) for process in begun] == [True]
