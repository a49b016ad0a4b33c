import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.core.triangles import count_triangles, triangle_sides


@pytest.mark.parametrize("m", [0, 40, 200])
def test_counts_agree_with_matrix_products(m):
    rng = np.random.default_rng(m)
    edges = np.array(nx.gnm_random_graph(30, m, seed=m).edges, np.int64).reshape(-1, 2)
    edges, values = rng.permuted(rng.permutation(edges), axis=1), rng.random(m)
    V = np.zeros((30, 30))
    V[*edges.T] = V[*edges.T[::-1]] = values
    A = (V > 0).astype(int)
    on_edge, opposite = triangle_sides(30, edges, values)
    assert on_edge.tolist() == (A @ A)[*edges.T].tolist()
    assert opposite == pytest.approx((A @ V @ A).diagonal() / 2)
    assert count_triangles(30, edges).at_node.tolist() == ((A @ A @ A).diagonal() // 2).tolist()


def test_the_book_leaves_out_low_degrees_and_the_paper_counts_them_as_zero():
    karate = ig.Graph.Famous("Zachary")
    book = mnc.structure.summary(karate)["local_clustering"]
    paper = mnc.geometry.triangle_statistics(karate)["clustering"]
    assert book == pytest.approx(karate.transitivity_avglocal_undirected("nan"))
    assert paper == pytest.approx(karate.transitivity_avglocal_undirected("zero"))
    assert (round(book, 3), round(paper, 3)) == (0.588, 0.571)
