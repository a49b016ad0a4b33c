import igraph as ig
import pytest

from mnc import robustness
from mnc.core.notices import collect_notices


def test_a_star_falls_with_its_first_node():
    # Its curve is 1, then 1/n until the last node goes. No rewiring changes a star.
    table = robustness.summary(ig.Graph.Star(20), seed=1)
    assert table.loc[["degree", "betweenness"]].to_numpy() == pytest.approx((1 + 19 / 20) / 21)


def test_a_large_grid_is_weaker_than_its_rewiring_and_gets_no_betweenness_attack():
    with collect_notices() as said:
        table = robustness.summary(ig.Graph.Lattice([60, 60]), seed=1)
    assert table.index.tolist() == ["random", "degree"]
    assert "betweenness" in said[0]
    assert (table["graph"] < table["rewired"]).all()
