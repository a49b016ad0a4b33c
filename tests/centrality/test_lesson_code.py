"""The compiled loops give what the lessons' plain versions give."""

import ast
from pathlib import Path

import igraph as ig
import nbformat
import numpy as np
import pytest

import mnc

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def taught(lesson, name):
    cells = nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", 4).cells
    (source,) = [cell.source for cell in cells if f"def {name}(" in cell.source]
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    names = {"np": np, "ig": ig}
    exec(compile(ast.Module(functions, []), lesson, "exec"), names)
    return names[name]


@pytest.fixture
def g():
    with mnc.seeded(1):
        graph = ig.Graph.Erdos_Renyi(60, m=180)
    graph.vs["name"] = list(range(60))
    return graph


def test_peeling(g):
    core = taught("03-centrality", "core")
    for k in range(7):
        kept = np.flatnonzero(np.isinf(mnc.centrality.peel(g, k=k)))
        assert kept.tolist() == sorted(core(g, k).vs["name"])


def test_efficiency_lost(g):
    plain = mnc.centrality.delta(g, taught("03-centrality", "efficiency"))
    assert np.allclose(mnc.centrality.table(g, "efficiency")["efficiency"], plain)


def test_betweenness_attack_while_no_scores_tie(g):
    plain = taught("10-robustness", "plain_attack")(g, ig.Graph.betweenness, 30)
    assert plain[-1] < 0.4
    assert np.allclose(mnc.robustness.attack(g, "betweenness", fraction=0.5, seed=1), plain)


def test_driving(g):
    rng = np.random.default_rng(1)
    g.es["km"] = rng.uniform(1, 2, g.ecount()).tolist()
    plain = taught("11-road-networks", "drive")(g, 5000, "km", rng)
    shares = mnc.roads.simulate(g, trips=200_000, length="km", seed=1).to_numpy()
    assert (np.abs(plain - shares) <= 4.5 * np.sqrt(shares / 5000)).all()
