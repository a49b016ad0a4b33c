"""Spectral bisection: splitting by the sign of the Fiedler vector.

Lesson 5 builds the plain version, under "Spectral bisection".
"""

import warnings

import numpy as np
from scipy import linalg, sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import eigsh, lobpcg

from mnc.communities.hierarchies import cluster_count
from mnc.core.notices import notice, progress
from mnc.core.preparation import Prepared

DENSE_NODES = 400
TOLERANCE = 1e-8


def spectral(network: Prepared, clusters: int | None, rng: np.random.Generator) -> np.ndarray:
    """Bisect each component where that raises modularity, or go on until there are `clusters`."""
    g, links = network.g, network.matrix
    links = links / (links.data.mean() if links.nnz else 1)  # The tolerances assume this scale.
    degrees = links.sum(axis=1)
    parts = [np.array(members) for members in g.connected_components()]

    def split(nodes: np.ndarray) -> tuple[float, np.ndarray]:
        """Return what a bisection adds to modularity, times m, and one of its sides."""
        if len(nodes) == 1:
            return -np.inf, np.ones(1, dtype=bool)
        inside = links[nodes][:, nodes]
        side = _side(inside, rng)
        expected = degrees[nodes[side]].sum() * degrees[nodes[~side]].sum() / degrees.sum()
        return expected - (inside @ side)[~side].sum(), side

    if clusters is None:
        halves = []
        for nodes in progress(parts, "bisection"):
            # A cut saves at most a quarter of volume² / total, and loses at least one edge.
            worth_trying = degrees[nodes].sum() ** 2 > 4 * degrees.sum() * links.data.min(initial=1)
            gain, side = split(nodes) if worth_trying else (0, nodes)
            halves += [nodes[side], nodes[~side]] if gain > TOLERANCE else [nodes]
        parts = halves
    else:
        clusters = cluster_count(clusters, g.vcount(), components=len(parts))
        splits: list[tuple[float, np.ndarray]] = []
        for _ in progress(range(clusters - len(parts)), "bisection"):
            splits += map(split, parts[len(splits) :])
            best = int(np.argmax(np.round([gain for gain, _ in splits], 9)))
            nodes, (_, side) = parts.pop(best), splits.pop(best)
            parts += [nodes[side], nodes[~side]]
    membership = np.zeros(g.vcount(), dtype=np.int64)
    for label, nodes in enumerate(parts):
        membership[nodes] = label
    return membership


def _side(links: sparse.csr_array, rng: np.random.Generator) -> np.ndarray:
    count, components = csgraph.connected_components(links, directed=False)
    if count > 1:
        return components == np.bincount(components).argmax()
    vector = _fiedler_vector(sparse.csr_array(csgraph.laplacian(links)), rng)
    # A node on the fence gets rounding noise, which must not decide its side or the sign.
    signs = np.sign(np.round(vector / np.abs(vector).max(), 10))
    return signs == signs[np.flatnonzero(signs)[0]]


def _fiedler_vector(laplacian: sparse.csr_array, rng: np.random.Generator) -> np.ndarray:
    n = laplacian.shape[0]
    start = rng.normal(size=(n, 1))
    if n <= DENSE_NODES:
        values, vectors = linalg.eigh(laplacian.toarray())
        tied = vectors[:, 1:][:, values[1:] <= values[1] * (1 + TOLERANCE) + 1e-14]
        if tied.shape[1] > 1:
            notice("The Fiedler value is repeated, so the seed picks one of several bisections.")
        # Unlike the basis that LAPACK picks, a projection is the same on every machine.
        return tied @ (tied.T @ start[:, 0])
    scaling = sparse.diags_array(1 / laplacian.diagonal())
    with warnings.catch_warnings(action="ignore"):  # It warns if it has not converged.
        value, vector = lobpcg(
            laplacian,
            start,
            M=scaling,
            Y=np.ones((n, 1)),
            tol=TOLERANCE,
            maxiter=600,
            largest=False,
        )
    if np.linalg.norm(laplacian @ vector - value * vector) <= 10 * TOLERANCE:
        return vector[:, 0]
    # Iteration is slow on long, thin graphs such as grids, and those are cheap to factorise.
    values, vectors = eigsh(laplacian.tocsc(), k=2, sigma=-TOLERANCE, v0=start[:, 0])
    return vectors[:, values.argmax()]
