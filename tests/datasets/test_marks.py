"""In a real kernel, the cells that rest on a stand-in get one notice each, and no others do."""

import nbformat
from nbclient import NotebookClient

import mnc

CELLS = {
    "import mnc\ndef late(): return g.vcount()": 0,
    "\nK, sizes, table = 3, [], {}\ng = mnc.datasets.load('airports', stand_in=True)": 1,
    "K, sizes, mnc.__name__": 0,
    "n = g.vcount()": 1,
    "sizes.append(n)\ntable['n'] = n\nM = 2": 1,
    "sizes": 1,
    "[table for _ in range(M)]": 1,
    "late()": 1,
    "def unused(): return n": 0,
    "1 / 0\nn = 1": 0,
    "n + M": 1,
    "for n in range(M): print(n)": 0,
    "both = [mnc.datasets.load(s, stand_in=True) for s in ['football', 'reno']], g": 1,
    "g = mnc.datasets.load('karate', stand_in=True)\nlate()": 0,
    "no Python here": 0,
}


def test_the_notice_follows_the_stand_in(tmp_path, monkeypatch):
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("MNC_DATA_MIRROR", raising=False)
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    NotebookClient(notebook, timeout=300, allow_errors=True).execute()
    notices = {
        cell.source: sum(mnc.datasets.STAND_IN_NOTICE in str(output) for output in cell.outputs)
        for cell in notebook.cells
    }
    assert notices == CELLS
