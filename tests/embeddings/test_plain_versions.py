"""The package against the plain versions that lesson 6 builds, run from the notebook's cells."""

from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
from scipy import special
from scipy.spatial.distance import pdist

import mnc

LESSON = Path(__file__).parents[2] / "notebooks" / "06-node-embeddings.ipynb"


def run_cells(*containing):
    code = [c.source for c in nbformat.read(LESSON, as_version=4).cells if c.cell_type == "code"]
    names = {"mnc": mnc, "np": np, "pd": pd, "special": special, "pdist": pdist}
    names |= {"embeddings": mnc.embeddings, "approx": mnc.course.approx}
    names["karate"] = mnc.datasets.load("karate")
    for words in containing:
        (source,) = [cell for cell in code if words in cell]
        exec(source, names)
    return names


def test_walks_step_by_the_lessons_rule():
    lesson = run_cells("def next_step")
    karate = lesson["karate"]
    walks = mnc.embeddings.random_walks(
        karate, p=3, q=0.25, start=16, walks=20_000, walk_length=3, seed=1
    )
    measured = pd.Series([walk[2] for walk in walks if walk[1] == 5]).value_counts(normalize=True)
    expected = lesson["next_step"](karate, 16, 5, p=3, q=0.25)
    assert np.allclose(measured[expected.index], expected, atol=0.015)  # 3 standard errors


def test_skip_gram_places_the_nodes_as_the_lessons_loop_does():
    lesson = run_cells("pairs +=", "def softmax_loss", "special.expit")
    ours = mnc.embeddings.skip_gram(lesson["walks"], dim=8, window=3, seed=2).sort_index()
    assert np.corrcoef(pdist(ours), pdist(lesson["source"]))[0, 1] > 0.8
