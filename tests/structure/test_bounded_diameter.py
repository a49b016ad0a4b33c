import igraph as ig
import pytest

import mnc
from mnc.core.notices import collect_notices


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_a_diameter_from_few_sources_is_exact_or_called_a_lower_bound(seed, directed):
    with mnc.seeded(seed):
        g = ig.Graph.Erdos_Renyi(400, m=300 + 200 * seed, directed=directed)
    with collect_notices() as said:
        found = mnc.structure.diameter(g, sources=5)
    assert found <= g.diameter() if said else found == g.diameter()
    assert found >= g.diameter() / 2 or directed
