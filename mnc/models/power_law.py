"""Power-law degree sequences to feed the models."""

import numpy as np

from mnc.core import arguments
from mnc.core.errors import InputError
from mnc.core.seeds import Seed, generator


def natural_cutoff(n: int, *, gamma: float, min_degree: float = 1) -> float:
    """Find the degree that about one of n power-law nodes reaches: equation (2.7), section 2.4.

    Parameters
    ----------
    n
        Number of nodes.
    gamma
        Degree exponent, above 1.
    min_degree
        Smallest degree δ.

    Examples
    --------
    >>> round(mnc.models.natural_cutoff(10_000, gamma=3, min_degree=2))
    200
    """
    n = arguments.integer("n", n, at_least=1)
    gamma = arguments.number("gamma", gamma, above=1)
    with np.errstate(over="ignore"):
        growth = np.float64(n) ** (1 / (gamma - 1))
    return float(arguments.number("min_degree", min_degree, above=0) * growth)


def power_law_weights(
    n: int, *, gamma: float, min_degree: float = 1, max_degree: float | None = None
) -> np.ndarray:
    """List the expected degrees of equation (2.9), for the Chung-Lu model (section 2.5).

    They fall from `max_degree` to about `min_degree`, with no randomness.

    Parameters
    ----------
    n
        Number of nodes.
    gamma
        Degree exponent, above 1.
    min_degree, max_degree
        The range δ to Δ. By default Δ is the natural cut-off, or n − 1 if that is less.

    Examples
    --------
    >>> mnc.models.power_law_weights(100, gamma=3, max_degree=10)[[0, 3, 99]].round(2).tolist()
    [10.0, 5.0, 1.0]
    """
    n, top = _checked(n, gamma, min_degree, max_degree)
    offset = n * (min_degree / top) ** (gamma - 1)
    weights = np.full(n, top)
    weights[1:] = min_degree * (n / (np.arange(1, n) + offset)) ** (1 / (gamma - 1))
    return weights


def power_law_degrees(
    n: int, *, gamma: float, min_degree: int = 1, max_degree: int | None = None, seed: Seed = None
) -> np.ndarray:
    """Draw n degrees with P(k) proportional to k^−γ, and an even sum (section 2.4).

    If the sum comes out odd, the last degree is drawn again from those of the other parity.

    Parameters
    ----------
    n
        Number of nodes.
    gamma
        Degree exponent, above 1.
    min_degree, max_degree
        The range δ to Δ. By default Δ is the natural cut-off, or n − 1 if that is less.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> degrees = mnc.models.power_law_degrees(1000, gamma=2.5, min_degree=2, seed=1)
    >>> int(degrees.min()), int(degrees.sum() % 2)
    (2, 0)
    """
    min_degree = arguments.integer("min_degree", min_degree, at_least=1)
    n, top = _checked(n, gamma, min_degree, max_degree)
    support = np.arange(min_degree, int(top) + 1)
    odds = (support / min_degree) ** -float(gamma)
    rng = generator(seed)
    degrees = rng.choice(support, size=n, p=odds / odds.sum())
    if degrees.sum() % 2:
        odds[support % 2 == degrees[-1] % 2] = 0
        if not odds.any():
            raise InputError(
                f"{n} degrees of {min_degree} have an odd sum, which no graph has. "
                "Change n or the range of degrees."
            )
        degrees[-1] = rng.choice(support, p=odds / odds.sum())
    return degrees


def _checked(
    n: int, gamma: float, min_degree: float, max_degree: float | None
) -> tuple[int, float]:
    n = arguments.node_count(n, at_least=1)
    natural = natural_cutoff(n, gamma=gamma, min_degree=min_degree)
    if max_degree is None:
        return n, float(max(min_degree, min(natural, n - 1)))
    return n, arguments.number(
        "max_degree", max_degree, at_least=min_degree, at_most=arguments.MAX_NODES
    )
