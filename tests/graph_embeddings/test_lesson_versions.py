"""The package against the plain versions that lesson 9 builds, run from the notebook's cells."""

from collections import Counter
from pathlib import Path

import igraph as ig
import nbformat
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

import mnc
from mnc import graph_embeddings as ge

LESSON = Path(__file__).parents[2] / "notebooks" / "09-graph-embeddings.ipynb"


def run_cell(containing, **names):
    cells = nbformat.read(LESSON, as_version=4).cells
    (source,) = [c.source for c in cells if c.cell_type == "code" and containing in c.source]
    names |= {"mnc": mnc, "ge": ge, "np": np}
    exec(source, names)
    return names


def test_the_kernel_counts_the_lessons_words():
    rng = np.random.default_rng(1)
    with mnc.seeded(1):
        graphs = [ig.Graph.Tree_Game(n) for n in range(10, 16)]
    for g in graphs:
        g.vs["atom"] = rng.choice(["C", "N"], g.vcount()).tolist()
    documents = list(
        map(run_cell("def document", nci1=graphs, Counter=Counter)["document"], graphs)
    )
    products = [[sum(a[word] * b[word] for word in a) for b in documents] for a in documents]
    assert ge.wl_kernel(graphs, labels="atom", normalize=False).to_numpy().tolist() == products


def test_transport_makes_the_lessons_moves():
    tools = {"cdist": cdist, "linear_sum_assignment": linear_sum_assignment}
    lesson = run_cell("def moves(", **tools, **run_cell("stretches = "))
    for bag in lesson["toys"].values():
        ours = ge.linear_transport([bag], references=lesson["references"])
        assert np.allclose(ours, lesson["moves"](lesson["references"], bag).ravel() / np.sqrt(8))
