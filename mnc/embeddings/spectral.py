"""Embeddings by linear algebra: LLE, Laplacian eigenmaps and HOPE."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import linalg, sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import LinearOperator

from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.seeds import Seed
from mnc.core.vectors import dimension
from mnc.embeddings._eigenvectors import DENSE_NODES, signs, top_eigenvectors
from mnc.embeddings._proximity import follows_arcs, proximity_operator
from mnc.embeddings.frames import as_embedding, graph_and_matrix, linked

# The most multiplications that factorising a matrix may take: a minute or so.
MAX_FACTOR_WORK = 5e11
# A graph is thin if factorising takes under THIN · n²: a grid takes 2n², a small world n³/3.
ITERATED_NODES, THIN = 2000, 50


def laplacian_eigenmaps(
    graph: GraphLike,
    *,
    dim: int = 2,
    rescale: bool = True,
    weight: str | None = WEIGHT,
    seed: Seed = 0,
) -> pd.DataFrame:
    """Keep the ends of each edge close: Laplacian eigenmaps, or LEM (section 6.4).

    X minimises tr(XᵀLX) subject to XᵀDX = I and XᵀD1 = 0. Apart from isolated nodes, the graph
    must be connected. Those get zeros, and directions and loops are left out, each with a notice.
    Repeats add up. Section 6.4 of the lesson builds this, `lle` and `hope` from dense matrices.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    dim
        Number of columns. The first k of them are the embedding in k dimensions.
    rescale
        False returns the eigenvectors of the normalised Laplacian, without dividing by the square
        roots of the degrees. The book's experiments use those.
    weight
        Edge attribute holding strengths.
        The default is ``"weight"`` if the graph has it. None ignores weights.
    seed
        Starts the solver. It matters only where several embeddings are equally good.

    Examples
    --------
    >>> path = ig.Graph.Formula("a-b-c")
    >>> mnc.embeddings.laplacian_eigenmaps(path, dim=1)[0].abs().round(3).tolist()
    [0.707, 0.0, 0.707]
    """
    g, a, kept = _linked_part(graph, weight, directed=False)
    _require_connected(a, "Laplacian eigenmaps")
    root = np.sqrt(a.sum(axis=1))[:, None]
    n, dim = a.shape[0], _columns(dim, a.shape[0] - 1)
    identity, scaled = sparse.eye_array(n), a / root / root.T
    # Iteration is slow on long, thin graphs such as grids, and those are cheap to factorise.
    if n > ITERATED_NODES and _factor_work(a) < min(THIN * n**2, MAX_FACTOR_WORK):
        vectors = _bottom_eigenvectors(identity - scaled, root[:, 0], dim, seed)
    else:
        # This is 2I less the normalised Laplacian, whose smallest eigenvalues become the largest.
        vectors = top_eigenvectors((identity + scaled).tocsr(), dim + 1, seed)[:, 1:]
    return _spread_out(g, vectors / root if rescale else vectors, kept)


def lle(
    graph: GraphLike, *, dim: int = 2, weight: str | None = WEIGHT, seed: Seed = 0
) -> pd.DataFrame:
    """Put each node near the mean of its neighbours: local linear embedding (section 6.4).

    X minimises ‖(I − Â)X‖ subject to XᵀX = nI and Xᵀ1 = 0. Apart from isolated nodes, the graph
    must be connected, and strongly so if it is directed. The method factorises a matrix, which
    rules out small-world graphs of more than about 10,000 nodes. Isolated nodes get zeros and
    loops are left out, each with a notice. Repeats add up.

    Parameters
    ----------
    graph, dim, weight, seed
        As for `laplacian_eigenmaps`.

    Examples
    --------
    >>> ring = mnc.embeddings.lle(ig.Graph.Ring(12), dim=2)
    >>> set(np.hypot(ring[0], ring[1]).round(3))
    {1.414}
    """
    g, a, kept = _linked_part(graph, weight, directed=True)
    _require_connected(a, "LLE")
    n, dim = a.shape[0], _columns(dim, a.shape[0] - 1)
    if _factor_work(a) > MAX_FACTOR_WORK:
        raise InputError(
            "This graph is too large and too well connected for LLE, whose matrix would fill in. "
            "Use laplacian_eigenmaps or hope."
        )
    residual = sparse.eye_array(n) - a / a.sum(axis=1)[:, None]
    vectors = _bottom_eigenvectors(residual.T @ residual, np.ones(n), dim, seed)
    return _spread_out(g, np.sqrt(n) * vectors, kept)


def hope(
    graph: GraphLike,
    *,
    dim: int = 32,
    measure: str = "pagerank",
    alpha: float | None = None,
    order: int = 3,
    weight: str | None = WEIGHT,
    seed: Seed = 0,
) -> pd.DataFrame:
    """Make inner products match a proximity matrix S: HOPE (section 6.4).

    The leading singular vectors of S give each node a source and a target vector, so that
    source(u) · target(v) is close to S[u, v]. An undirected graph gets its source vectors. For a
    directed one, the first half of the columns is the source and the second half the target.
    Isolated nodes get zeros and loops are left out, each with a notice. Repeats add up.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    dim
        Number of columns; an even number for a directed graph.
    measure, alpha, order, weight
        As for `proximity`. Only ``"kth_order"`` and ``"simrank"`` limit the graph's size.
    seed
        Starts the solver. It matters only where several embeddings are equally good.

    Examples
    --------
    >>> arcs = ig.Graph.Formula("a->b->c")
    >>> x = mnc.embeddings.hope(arcs, dim=4, measure="first_order").to_numpy()
    >>> (x[:, :2] @ x[:, 2:].T).round().astype(int).tolist()
    [[0, 1, 0], [0, 0, 1], [0, 0, 0]]
    """
    g, a, kept = _linked_part(graph, weight, directed=follows_arcs(measure))
    roles = 2 if g.is_directed() else 1
    rank, odd = divmod(_columns(dim, roles * a.shape[0]), roles)
    if odd:
        raise InputError(
            f"A directed graph gets source and target vectors, so dim must be even, not {dim}."
        )
    s = proximity_operator(a, measure, alpha=alpha, order=order)
    basis = top_eigenvectors(s @ s.T, rank, seed)
    target, values, turn = linalg.svd(s.T @ basis, full_matrices=False)
    source = basis @ turn.T
    scale = np.sqrt(values) * signs(source)
    vectors = np.hstack([source * scale, target * scale][:roles])
    return _spread_out(g, vectors, kept)


def _linked_part(
    graph: GraphLike, weight: str | None, *, directed: bool
) -> tuple[ig.Graph, Any, np.ndarray]:
    """Return the graph, its A without the isolated nodes, and the nodes in A."""
    g, a = graph_and_matrix(graph, weight, directed=directed)
    kept = np.flatnonzero(linked(a))
    if len(kept) > DENSE_NODES:  # Products take half the time when like rows follow each other.
        kept = kept[np.argsort(np.diff(a.indptr)[kept], kind="stable")]
    return g, a[kept][:, kept].sorted_indices(), kept


def _spread_out(g: ig.Graph, vectors: np.ndarray, kept: np.ndarray) -> pd.DataFrame:
    rows = np.zeros((g.vcount(), vectors.shape[1]))
    rows[kept] = vectors
    return as_embedding(g, rows, np.isin(np.arange(len(rows)), kept))


def _columns(dim: Any, most: int) -> int:
    dim = dimension(dim, most)
    if dim > most:
        raise InputError(f"This graph is too small for dim={dim}. Choose dim={most} or less.")
    return dim


def _require_connected(a: sparse.csr_array, method: str) -> None:
    count = csgraph.connected_components(a, connection="strong")[0]
    if count > 1:
        raise InputError(
            f"{method} needs a connected graph, in which each node can reach every other. This one "
            f"has {count:,} components beside any isolated nodes. Embed the largest, "
            "g.connected_components().giant(), or use hope or node2vec."
        )


def _bottom_eigenvectors(matrix: Any, null: np.ndarray, count: int, seed: Seed) -> np.ndarray:
    """Return those of the smallest eigenvalues, after the eigenvalue 0 of the vector `null`."""
    n, unit = len(null), null / np.linalg.norm(null)
    # The largest eigenvalues of the inverse lie far apart, where the smallest are crowded.
    factors = sparse.linalg.splu(
        (matrix + 1e-9 * sparse.eye_array(n)).tocsc(),
        permc_spec="MMD_AT_PLUS_A",
        diag_pivot_thresh=0,
        options={"SymmetricMode": True},
    )

    def across(x: np.ndarray) -> np.ndarray:
        return x - np.multiply.outer(unit, unit @ x)

    def solve(x: np.ndarray) -> np.ndarray:
        return across(factors.solve(across(x)))

    return top_eigenvectors(LinearOperator((n, n), solve, matmat=solve, dtype=float), count, seed)


def _factor_work(a: sparse.csr_array) -> float:
    """Bound the cost of factorising a matrix that links nodes two steps apart."""
    ties = (a + a.T).tocsr()
    rank = np.argsort(csgraph.reverse_cuthill_mckee(ties, symmetric_mode=True))
    first = rank
    for _ in range(2):
        first = np.minimum(first, np.minimum.reduceat(first[ties.indices], ties.indptr[:-1]))
    return np.square(rank - first, dtype=float).sum()
