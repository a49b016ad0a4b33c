"""What bars, status lines and errors send to a notebook's page, read from a real kernel."""

import io
import os
import sys
import time

import ipykernel
import IPython
import pytest
from jupyter_client.manager import start_new_kernel

from mnc.core import meter
from mnc.core.notices import progress

SET_UP = """
import time, igraph as ig, mnc, mnc.core.meter
from IPython.display import clear_output
from mnc.core.notices import progress, status
def wait(): time.sleep(0.4)
mnc.core.meter.REDRAW_SECONDS = 0.02
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Run a cell, and return the kind and the content of each message to the page."""
    folder = tmp_path_factory.mktemp("cwd").resolve()
    manager, client = start_new_kernel(env=os.environ | {"MNC_QUIET": ""}, cwd=folder)

    def run(source, delay=0.05):
        client.execute_interactive(f"mnc.core.meter.DELAY_SECONDS = {delay}")
        sent = []
        client.execute_interactive(source, output_hook=sent.append, stop_on_error=False)
        pairs = [(message["msg_type"], message["content"]) for message in sent]
        return [pair for pair in pairs if pair[0] not in ("status", "execute_input")]

    client.execute_interactive(SET_UP)
    run.folder = folder
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def lines(sent):
    return [content["data"].get("text/plain") for kind, content in sent if "display" in kind]


def test_quick_work_sends_nothing(run):
    source = """
karate = ig.Graph.Famous("Zachary")
with status("quick"):
    for _ in progress(range(1000), "outer"):
        for _ in progress(range(3), "inner"): break
_ = mnc.correlations.rewired(karate, runs=100, seed=1)"""
    assert run(source, delay=600) == []


def test_nested_and_successive_work_shares_one_output(run):
    source = """
for _ in progress(range(2), "outer"):
    for _ in progress(range(1), "inner"): wait()
with status("<b>after</b>"): wait()"""
    sent = run(source)
    assert [kind for kind, _ in sent if kind != "update_display_data"] == ["display_data"]
    assert "outer: 0% · inner: 0%" in lines(sent)
    assert lines(sent)[-2:] == ["<b>after</b>", None]
    assert "<b>" not in sent[-2][1]["data"]["text/html"]


@pytest.mark.parametrize("ending", ["break", "1 / 0", "raise KeyboardInterrupt"])
@pytest.mark.parametrize("loop", ["progress(range(9), 'x')", "(kept := iter(progress([1], 'x')))"])
def test_no_ending_leaves_a_bar(run, loop, ending):
    assert lines(run(f"for _ in {loop}: wait(); {ending}")) == ["x: 0%", None]


@pytest.mark.skipif(ipykernel.version_info < (6, 18), reason="it does not tell of clear_output")
def test_a_cleared_bar_is_not_updated_over_what_took_its_place(run):
    sent = run("with status('a'): wait(); clear_output(); print('mine'); wait()")
    kinds = [kind for kind, _ in sent if "display" in kind]
    assert kinds == ["display_data", "display_data", "update_display_data"]
    assert sent[-1][1]["transient"] != sent[0][1]["transient"]


def test_a_call_that_blocks_all_drawing_is_announced_first(run):
    assert lines(run("with status('igraph', at_once=True): pass", delay=600)) == ["igraph", None]


def test_a_terminal_gets_one_line_which_is_erased(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(meter, "DELAY_SECONDS", 0)
    monkeypatch.delenv("MNC_QUIET")
    for _ in progress(range(4), "work"):
        for _ in range(500):
            if not terminal.getvalue():
                time.sleep(0.02)
        break
    line = f"[{' ' * 20}] work: 0%"
    assert terminal.getvalue() == f"\r{line}\r{' ' * len(line)}\r"


def test_an_input_error_shows_the_users_lines_and_the_folder_searched(run):
    ((kind, error),) = run("def load():\n    return mnc.read_graph('frends.csv')\nload()")
    assert kind == "error"
    outer, inner, message = error["traceback"]
    assert outer.startswith("Cell In[") or IPython.version_info < (8,)
    assert outer.endswith("line 3: load()")
    assert inner.endswith("line 2: return mnc.read_graph('frends.csv')")
    assert f"Cannot read {run.folder / 'frends.csv'}: No such file" in message
