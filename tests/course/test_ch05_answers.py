import numpy as np
import pandas as pd
import pytest

from mnc.communities import node_scores
from mnc.course import check
from mnc.datasets import load

METHODS = ["ecg", "leiden", "louvain", "infomap", "label_propagation", "cnm", "girvan_newman"]


@pytest.mark.parametrize("fastest", ["leiden", "Louvain", "Label propagation"])
def test_the_race_takes_names_as_typed_and_any_of_the_tied_winners(fastest):
    sizes = [100, 200, 400, 800, 1600]
    times = pd.DataFrame(np.outer(sizes, [5, 1, 1, 9, 1, 3, 99]) / 1e5, sizes, METHODS)
    assert check("5.6", times, "Girvan–Newman", fastest)


def test_the_loosest_nodes_may_be_the_index_or_the_values_of_a_series():
    cas = node_scores(load("abcd-small"), "community")["cas"]
    assert check("5.8c", cas.nsmallest(5))
    assert check("5.8c", cas.argsort()[:5])
