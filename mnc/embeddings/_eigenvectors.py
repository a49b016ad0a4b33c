"""Leading eigenvectors that do not depend on the solver's luck."""

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator

# Up to here a dense solver is the faster one.
DENSE_NODES = 300
TOLERANCE, SEARCH_TOLERANCE = 1e-9, 1e-6


def top_eigenvectors(operator: LinearOperator, count: int, seed: Seed) -> np.ndarray:
    """Return those of a positive semi-definite operator, by falling eigenvalue."""
    n, rng = operator.shape[0], generator(seed)
    if n <= max(DENSE_NODES, 4 * count):
        # Asked for a subset that splits equal eigenvalues, LAPACK can return too few.
        vectors = np.linalg.eigh(operator @ np.eye(n))[1][:, ::-1][:, :count]
    else:
        vectors = _lanczos(operator, count, rng)
    return vectors * signs(vectors)


def _lanczos(operator: LinearOperator, count: int, rng: np.random.Generator) -> np.ndarray:
    n = operator.shape[0]
    values, vectors, shift = np.empty(0), np.empty((n, 0)), 0.0

    def solve(wanted: int, start: np.ndarray, tolerance: float) -> tuple[np.ndarray, np.ndarray]:
        """Find more eigenpairs, with the known eigenvalues moved to 0."""

        def product(x: np.ndarray) -> np.ndarray:
            bar.update()
            return operator.matvec(x) - vectors @ (values * (x @ vectors)) + shift * x

        rest, room = LinearOperator((n, n), product, dtype=float), max(2 * wanted + 1, 30)
        more, directions = eigsh(rest, wanted, which="LA", v0=start, ncv=room, tol=tolerance)
        return more - shift, directions

    with progress(None, "eigenvectors") as bar:
        values, vectors = solve(count, rng.normal(size=n), TOLERANCE)
        # Lanczos can pass over copies of a repeated eigenvalue, as in a ring or a lattice.
        # The shift keeps the search going where nothing but rounding error is left.
        shift = values.min() + SEARCH_TOLERANCE * values.max()
        for _ in range(count):
            value, vector = solve(1, rng.normal(size=n), SEARCH_TOLERANCE)
            if value[0] <= values.min() + TOLERANCE * values.max():
                break
            least = values.argmin()
            values[[least]], vectors[:, [least]] = solve(1, vector[:, 0], TOLERANCE)
    return vectors[:, np.argsort(-values, kind="stable")]


def signs(vectors: np.ndarray) -> np.ndarray:
    """Choose each column's sign by its longer tail, so that it does not depend on the solver."""
    return np.where((vectors**3).sum(axis=0) < 0, -1, 1)
