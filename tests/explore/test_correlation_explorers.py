"""The explorers of chapter 4."""

import math

import networkx as nx
import pytest

import mnc


def test_the_structural_cutoff_opens_on_your_own_degrees_uncapped():
    g = nx.les_miserables_graph()
    *_, second, first = degrees = sorted(degree for _, degree in g.degree)
    result = mnc.explore.structural_cutoff(g).result
    assert result.max_degree == first
    assert result.hub_edges == pytest.approx(first * second / sum(degrees))
    assert result.cutoff == pytest.approx(math.sqrt(sum(degrees)))
