"""The tuned loops of chapters 5 and 8 against the plain versions in the lessons' own cells."""

import ast
from itertools import combinations
from pathlib import Path

import igraph as ig
import nbformat
import numpy as np
import pytest

import mnc

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def from_lesson(lesson, name):
    cells = nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4).cells
    (source,) = [cell.source for cell in cells if cell.source.startswith(f"def {name}(")]
    names = {"ig": ig, "np": np, "combinations": combinations}
    exec(ast.unparse(ast.parse(source).body[0]), names)
    return names[name]


def test_ecg_votes_as_the_lessons_first_phase_does():
    first_phase, runs = from_lesson("05-communities", "first_phase"), 300
    g, rng = ig.Graph.Famous("Krackhardt_Kite"), np.random.default_rng(0)
    edges, expected = np.array(g.get_edgelist()), np.zeros(g.ecount())
    for seed in range(runs):
        ends = rng.permutation(g.vcount())[edges]  # The lesson breaks ties by position.
        expected += np.equal(*first_phase(ig.Graph(ends.tolist()), seed)[ends.T])
    votes = mnc.communities.ecg(g, members=runs, seed=1).votes
    # Four standard deviations of the difference between two fair coins' counts.
    assert np.abs(votes - expected).max() < 4 * np.sqrt(runs / 2)


@pytest.mark.parametrize(
    ("plain", "tuned", "option", "values"),
    [
        ("percolate", mnc.overlapping.clique_percolation, "k", [2, 3, 4]),
        ("edge_communities", mnc.overlapping.edge_clustering, "threshold", [0.2, 0.35, 0.5]),
    ],
)
def test_covers_are_the_lessons(plain, tuned, option, values):
    plain = from_lesson("08-overlapping-communities", plain)
    with mnc.seeded(1):
        g = ig.Graph.GRG(50, 0.22)
    for value in values:
        expected = set(map(frozenset, plain(g, value)))
        assert set(map(frozenset, tuned(g, **{option: value}))) == expected
