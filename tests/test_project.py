"""Notebook 14 as a template: only its first cell is changed."""

import contextlib
import io
from pathlib import Path

import igraph as ig
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

import mnc

PROJECT = Path(__file__).parent.parent / "notebooks" / "14-a-project.ipynb"
pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("error", "ignore:FigureCanvasAgg is non-interactive"),
]


def study(raw, attribute=None):
    """Run the study, without the recipes, and return what each cell prints."""
    cells = nbformat.read(PROJECT, 4).cells
    end = next(i for i, cell in enumerate(cells) if "## Recipes" in cell.source)
    _first, *code = (cell.source for cell in cells[:end] if cell.cell_type == "code")
    names = {"mnc": mnc, "raw": raw, "ATTRIBUTE": attribute}
    texts = []
    with plt.rc_context():
        for source in code:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(source, names)
            texts.append(" ".join(printed.getvalue().split()))
    names["ax"].figure.canvas.draw()
    return texts


def paragraph(raw, attribute=None):
    return study(raw, attribute)[-1]


def written(folder, rows, name="edges.csv"):
    (path := folder / name).write_text("\n".join(",".join(map(str, row)) for row in rows), "utf-8")
    return path


def test_a_random_graph_without_attributes_has_no_finding(tmp_path):
    with mnc.seeded(1):
        edges = ig.Graph.Erdos_Renyi(60, m=150).get_edgelist()
    text = paragraph(mnc.read_graph(written(tmp_path, edges)))
    assert text.count("no evidence") == 2
    assert "150 edges" in text
    assert "Homophily" not in text


def test_planted_groups_are_found_and_opposites_are_told_from_likes(tmp_path):
    with mnc.seeded(1):
        g = ig.Graph.SBM([[0.03, 0.3], [0.3, 0.03]], [25, 25])
    names = [r"$\x$", "北京", *(f"p{v}" for v in range(2, 50))]
    rows = [(names[u], names[v], 1 + (u + v) % 4) for u, v in g.get_edgelist()]
    sides = [(name, "" if v == 7 else "ab"[v // 25]) for v, name in enumerate(names)]
    raw = mnc.read_graph(
        written(tmp_path, [("source", "target", "weight"), *rows]),
        nodes=written(tmp_path, [("name", "side"), *sides], "people.csv"),
    )
    finding = paragraph(raw, "side").split("Homophily by side is -0.")[1]
    assert "lower, and it stays so without the hubs and on the heavier edges" in finding


def test_a_finding_that_rests_on_the_hubs_is_said_to_fail():
    with mnc.seeded(1):
        g = ig.Graph.Erdos_Renyi(80, m=120)
    g.vs["team"] = ["red", "blue"] * 40
    g.add_edges([(hub, v) for hub in range(4) for v in range(4 + hub % 2, 80, 2)])
    assert (
        "higher, but the finding does not hold without the hubs"
        in (paragraph(g, "team").split("Homophily")[1])
    )


def test_a_finding_that_rests_on_the_lightest_edges_fails_also_if_they_are_the_most():
    with mnc.seeded(1):
        g = ig.Graph.SBM([[0.25, 0], [0, 0.25]], [30, 30])
    g.vs["team"], g.es["weight"] = ["red"] * 30 + ["blue"] * 30, 1
    across = [(v, 30 + (v + step) % 30) for v in range(30) for step in (0, 7)]
    g.add_edges(across, {"weight": [2] * len(across)})
    finding = paragraph(g, "team").split("Homophily")[1]
    assert "higher, but the finding does not hold on the heavier edges" in finding


def test_one_heavier_edge_is_no_control():
    g = mnc.datasets.load("karate")
    g.es["weight"] = [2] + [1] * 77
    text = paragraph(g, "community")
    assert "it stays so without the hubs." in text
    assert "heavier" not in text


def test_random_memberships_have_no_finding(tmp_path):
    rng = np.random.default_rng(1)
    rows = [(f"p{p}", f"e{e}") for e in range(30) for p in rng.choice(80, 5, replace=False)]
    both = mnc.read_graph(written(tmp_path, [("person", "event"), *rows]), two_mode=True)
    text = paragraph(mnc.structure.one_mode(both))
    assert "shuffled memberships" in text
    assert text.count("no evidence") == 2


def test_three_nodes_are_too_few_to_find_anything():
    assert "That is" not in paragraph(ig.Graph([(0, 1), (1, 2)]))


def test_an_isolated_node_is_no_community():
    g = ig.Graph.Full(5) + ig.Graph.Full(5) + ig.Graph(4)
    assert study(g)[1].startswith("2 communities")
