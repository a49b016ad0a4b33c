"""Right answers to chapter 6's problems are accepted in the forms that students give them."""

import numpy as np
import pandas as pd

import mnc
from mnc.course import check
from mnc.course.problems.ch06 import benchmark


def test_the_table_of_agreement_may_be_transposed_or_in_capitals():
    g = benchmark()
    planted = np.array(g.vs["community"])
    clusters = {"best": planted, "worst": np.random.default_rng(1).permutation(planted)}
    table = pd.DataFrame({k: mnc.communities.compare(g, v, planted) for k, v in clusters.items()})
    for form in (table, table.T, table.rename(str.upper), table.round(3).to_dict()):
        assert check("6.2", clusters, form)


def test_the_scores_on_the_ring_may_be_the_whole_table():
    ring = mnc.communities.ring_of_cliques(10, 3)
    found = {dim: mnc.embeddings.hope(ring, dim=dim, seed=1) for dim in range(2, 18)}
    table = mnc.embeddings.divergence_table(ring, found, "community")
    scores = table["global_score"]
    assert check("6.3", table, found[scores.idxmin()], found[scores.idxmax()])
