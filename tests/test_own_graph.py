"""Each lesson's "your own graph" section, on the kinds of graph that students bring."""

import ast
from pathlib import Path

import igraph as ig
import matplotlib.pyplot as plt
import nbformat
import networkx as nx
import pytest

import mnc

# The tour has no such section, and the project is one from end to end: see test_project.py.
LESSONS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))[1:-1]
# These chapters need more than a graph, so a refusal is the right outcome.
NEEDS_MORE = {"11": "coordinates", "12": "a target and a protected group"}


def oddly_named(g):
    g.vs["name"] = ["<b>", r"$\x$", "=1+1", *(f"{v:03}" for v in range(3, g.vcount()))]
    return g


def brought(kind):
    karate = ig.Graph.Famous("Zachary")
    if kind == "directed and weighted":
        g = oddly_named(ig.Graph([*karate.get_edgelist(), (33, 0), (1, 0), (2, 2)], directed=True))
        g.es["weight"] = [1 + e % 5 for e in range(g.ecount())]
        return g
    if kind == "disconnected":
        return ig.disjoint_union([karate, ig.Graph.Full(3), ig.Graph(2)])
    return nx.les_miserables_graph() if kind == "networkx" else ig.Graph([(0, 1), (1, 2)])


def section(path):
    """Return the lesson's first code cell, the name that a student changes, and the rest."""
    cells = nbformat.read(path, 4).cells
    (start,) = (i for i, cell in enumerate(cells) if "own-graph" in cell.metadata.get("tags", []))
    lines = []
    for cell in cells[start:]:
        if cell.cell_type == "code":
            lines.append(cell.source)
        elif "\n## " in f"\n{cell.source}":
            break
    body = ast.parse("\n".join(lines))
    (name,) = body.body.pop(0).targets
    imports = next(cell.source for cell in cells if cell.cell_type == "code")
    return imports, name.id, compile(body, path.name, "exec")


@pytest.mark.slow
@pytest.mark.filterwarnings("error", "ignore:FigureCanvasAgg is non-interactive")
@pytest.mark.parametrize("kind", ["directed and weighted", "disconnected", "networkx", "tiny"])
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name.partition("-")[0])
def test_the_section_runs_or_says_why_not(path, kind):
    imports, name, analysis = section(path)
    names = {"display": repr}
    with plt.rc_context():
        exec(imports, names)
        collection = path.name.startswith("09")
        names[name] = [brought(kind) for _ in range(20)] if collection else brought(kind)
        try:
            exec(analysis, names)
        except mnc.InputError:
            if kind != "tiny" and path.name[:2] not in NEEDS_MORE:
                raise
