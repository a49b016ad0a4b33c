"""The proximity matrices of section 6.3, as operators that need no n × n memory."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, aslinearoperator, svds

from mnc.core.arguments import integer, number, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, node_index
from mnc.core.notices import progress
from mnc.embeddings.frames import graph_and_matrix

MEASURES = (
    "first_order",
    "second_order",
    "kth_order",
    "katz",
    "pagerank",
    "common_neighbours",
    "adamic_adar",
    "simrank",
)
MAX_DENSE_NODES = 5000
MAX_TERMS, TOLERANCE = 5000, 1e-9


def proximity(
    graph: GraphLike,
    measure: str,
    *,
    alpha: float | None = None,
    order: int = 3,
    weight: str | None = WEIGHT,
) -> pd.DataFrame:
    """Measure how close each pair of nodes is (section 6.3).

    Directions are followed, except by Adamic–Adar, which ignores them with a notice. Loops are
    left out, with a notice, and repeats add up. The table is dense, so the graph may have at most
    5,000 nodes; `hope` does without the table.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    measure
        ``"first_order"`` is A. ``"second_order"`` is the cosine between rows of A, or 0 for an
        empty row, and ``"kth_order"`` the cosine between rows of the order before. ``"katz"`` is
        αA + α²A² + …. Column s of ``"pagerank"`` is the PageRank that jumps back to s.
        ``"common_neighbours"`` is A², and ``"adamic_adar"`` counts each of them as one over the
        logarithm of its number of neighbours. ``"simrank"`` is α times the mean proximity of the
        two nodes' in-neighbours, and 1 on the diagonal.
    alpha
        The decay. By default it is 0.01 for Katz (less where the sum needs that), 0.5 for
        PageRank, and 0.8 for SimRank, where the book calls it C.
    order
        The k of ``"kth_order"``.
    weight
        Edge attribute holding strengths, which then fill A.
        The default is ``"weight"`` if the graph has it. None ignores weights.

    Examples
    --------
    >>> square = ig.Graph.Formula("a-b-c-d-a")
    >>> mnc.embeddings.proximity(square, "common_neighbours").loc["a"].tolist()
    [2.0, 0.0, 2.0, 0.0]
    """
    g, a = graph_and_matrix(graph, weight, directed=follows_arcs(measure))
    operator = proximity_operator(a, measure, alpha=alpha, order=order)
    _check_dense(a, "A table of all pairs")
    names = node_index(g)
    return pd.DataFrame(as_table(operator), index=names, columns=names.rename(None), copy=False)


def follows_arcs(measure: str) -> bool:
    """Tell whether a measure is defined for directed graphs."""
    return measure != "adamic_adar"


def as_table(operator: LinearOperator) -> np.ndarray:
    """Write an operator out, a block of columns at a time."""
    n = operator.shape[0]
    blocks = progress(range(0, n, 128), "proximities")
    return np.hstack([operator.matmat(np.eye(n, min(128, n - first), -first)) for first in blocks])


def proximity_operator(
    a: sparse.csr_array, measure: str, *, alpha: float | None, order: int = 3
) -> LinearOperator:
    """Return S as something that multiplies vectors."""
    one_of("measure", measure, MEASURES)
    if alpha is not None:
        alpha = number("alpha", alpha, above=0, below=1)
        if measure not in ("katz", "pagerank", "simrank"):
            raise InputError(f"The measure {measure!r} has no alpha. Leave it out.")
    match measure:
        case "first_order":
            return aslinearoperator(a)
        case "second_order":
            unit = aslinearoperator(scaled_rows(a, np.sqrt(a.power(2).sum(axis=1))))
            return unit @ unit.T
        case "kth_order":
            return aslinearoperator(
                _higher_order(a, integer("order", order, at_least=1, at_most=50))
            )
        case "katz":
            return _katz(a, alpha)
        case "pagerank":
            return _pagerank(a, alpha or 0.5)
        case "common_neighbours":
            return aslinearoperator(a) ** 2
        case "adamic_adar":
            return _adamic_adar(a)
    return aslinearoperator(_simrank(a, alpha or 0.8))


def _check_dense(a: sparse.csr_array, what: str) -> None:
    if a.shape[0] > MAX_DENSE_NODES:
        raise InputError(
            f"{what} takes at most {MAX_DENSE_NODES:,} nodes, and this graph has {a.shape[0]:,}. "
            "Use a subgraph, or hope with 'katz' or 'pagerank'."
        )


def scaled_rows(matrix: Any, divisors: np.ndarray) -> Any:
    """Divide each row, and leave an empty one as it is."""
    return sparse.diags_array(1 / np.where(divisors > 0, divisors, 1)) @ matrix


def _higher_order(a: sparse.csr_array, order: int) -> np.ndarray:
    _check_dense(a, "The k-th order proximity")
    table = a.toarray()
    for _ in progress(range(order - 1), "orders"):
        unit = scaled_rows(table, np.linalg.norm(table, axis=1))
        table = unit @ unit.T
    return table


def _power_sum(n: int, step: Callable, step_back: Callable, terms: int) -> LinearOperator:
    """Return I + M + M² + …, given the products with M and with its transpose."""

    def summed(product: Callable) -> Callable:
        def apply(x: np.ndarray) -> np.ndarray:
            total = x
            for _ in range(terms):
                total = product(total)
                total += x
            return total

        return apply

    forward, backward = summed(step), summed(step_back)
    return LinearOperator((n, n), forward, backward, forward, float, backward)


def _katz(a: sparse.csr_array, alpha: float | None) -> LinearOperator:
    # The largest singular value is λ for an undirected graph, and at least λ for a directed one.
    safe = 1 / svds(a, 1, v0=np.ones(a.shape[0]), return_singular_vectors=False)[0]
    step = a * (alpha or min(0.01, safe / 2))
    # With no negative entry, the largest row sum of a power bounds the term that it adds.
    sums, terms = np.ones(a.shape[0]), 0
    while sums.max() > TOLERANCE:
        sums, terms = step @ sums, terms + 1
        if terms > MAX_TERMS or sums.max() > 1e100:
            raise InputError(
                f"The Katz sum does not settle with alpha = {alpha}, which must be clearly below "
                f"1/λ. Choose one below {safe:.3g}, or leave it out."
            )
    return aslinearoperator(step) @ _power_sum(a.shape[0], step.dot, step.T.dot, terms)


def _terms(alpha: float) -> int:
    number("alpha", alpha, at_most=0.995)
    return int(np.log(TOLERANCE) / np.log(alpha)) + 1


def _pagerank(a: sparse.csr_array, alpha: float) -> LinearOperator:
    n, strength = a.shape[0], a.sum(axis=1)
    step, stuck = alpha * scaled_rows(a, strength), np.flatnonzero(strength == 0)
    transposed = step.T.tocsr()

    # From a node with no way out, the walk goes on to any node.
    def forward(x: np.ndarray) -> np.ndarray:
        return transposed @ x + alpha / n * x[stuck].sum(axis=0) if len(stuck) else transposed @ x

    def backward(x: np.ndarray) -> np.ndarray:
        product = step @ x
        if len(stuck):
            product[stuck] += alpha * x.mean(axis=0)
        return product

    return (1 - alpha) * _power_sum(n, forward, backward, _terms(alpha))


def _adamic_adar(a: sparse.csr_array) -> LinearOperator:
    # A leaf is a common neighbour only on the diagonal, which is cleared.
    share = 1 / np.log(np.maximum(np.diff(a.indptr), 2))
    diagonal = aslinearoperator(sparse.diags_array(a.power(2) @ share))
    return aslinearoperator(a * share) @ aslinearoperator(a) - diagonal


def _simrank(a: sparse.csr_array, alpha: float) -> np.ndarray:
    _check_dense(a, "SimRank")
    mean, table = scaled_rows(a.T.tocsr(), a.sum(axis=0)), np.eye(a.shape[0])
    for _ in progress(range(_terms(alpha)), "SimRank"):
        table, before = alpha * (mean @ (mean @ table).T), table
        np.fill_diagonal(table, 1)
        if (table - before).max() < TOLERANCE:
            break
    return table
