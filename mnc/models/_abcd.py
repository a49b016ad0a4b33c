"""The Artificial Benchmark for Community Detection, with or without outliers."""

from typing import Any

import igraph as ig
import numpy as np

from mnc.core import arguments
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.notices import notice
from mnc.core.seeds import Seed, generator
from mnc.models._machinery import planting
from mnc.models._machinery.names import named_like
from mnc.models._machinery.wiring import crossing, report_mixing, wire

DEFAULT_XI = 0.2


def abcd(
    n: int | None = None,
    *,
    gamma: float = 2.5,
    min_degree: int = 5,
    max_degree: int | None = None,
    beta: float = 1.5,
    min_size: int | None = None,
    max_size: int | None = None,
    xi: float | None = None,
    mu: float | None = None,
    local: bool = False,
    outliers: int = 0,
    degrees: Any = None,
    sizes: Any = None,
    seed: Seed = None,
) -> ig.Graph:
    """Draw an ABCD graph: power-law degrees, power-law communities and noise ξ (section 5.3).

    Each node spends a share 1 − ξ of its degree in its community, and the rest in a background
    graph on all nodes. Background edges can fall inside a community too, so the share of edges
    between communities is μ = ξ(1 − ΣW²), where W is a community's share of the total degree.
    Degrees and sizes are exact, and one seed gives the same ones at every ξ. If the communities
    are too small for the degrees, a notice gives the mixing that was reached.

    Parameters
    ----------
    n
        Number of nodes, outliers included.
    gamma, min_degree, max_degree
        Exponent and range of the degrees. By default they go up to √n.
    beta, min_size, max_size
        Exponent (τ in chapter 5) and range of the community sizes. By default they run from just
        above the largest degree to twice that, or to n^0.6 if that is more.
    xi
        The noise, from 0 (separate communities) to 1 (no communities); 0.2 by default.
    mu
        Instead of `xi`: the share of edges between communities.
    local
        Give each community its own noise μ/(1 − W), so that about the same share μ of every
        community's edge ends leads outside, as in LFR. A community with W above a third falls short
        of it. Given `xi`, μ is that of the global variant.
    outliers
        Number of nodes with background edges only (ABCD+o). It needs `xi` and the global variant.
    degrees, sizes
        Lists to use instead of drawing them: node i gets ``degrees[i]``, and community j gets
        ``sizes[j]`` nodes. The keys of a Series or dict of degrees become node names.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        A simple graph. ``vs["community"]`` counts from 0, and is −1 for outliers.

    Examples
    --------
    >>> g = mnc.models.abcd(1000, max_degree=50, min_size=50, max_size=100, xi=0.3, seed=1)
    >>> 0.26 < np.mean(ig.VertexClustering.FromAttribute(g, "community").crossing()).item() < 0.3
    True
    >>> g = mnc.models.abcd(degrees=[4] * 50, sizes=[25, 20], outliers=5, xi=0.3, seed=1)
    >>> set(g.degree()), g.vs["community"].count(-1)
    ({4}, 5)
    """
    name, noise = _noise(xi, mu)
    if arguments.integer("outliers", outliers) and (local or name == "mu"):
        raise InputError("Outliers exist only in the global variant with xi. Drop local= and mu=.")
    rng = generator(seed)
    d = planting.planted_degrees(n, degrees, gamma, min_degree, max_degree, rng)
    outliers = arguments.integer("outliers", outliers, at_most=len(d) - 1)
    sizes, largest = planting.planted_sizes(
        len(d) - outliers, sizes, beta, min_size, max_size, d, rng
    )
    planting.check_room_inside(d, largest, name, noise)

    members = np.flatnonzero(~planting.choose_outliers(d, outliers, noise, rng))
    share = 1 - noise if name == "mu" else planting.share_inside(sizes, noise, outliers)
    labels = planting.assign_communities(d[members], share, sizes, rng)
    volumes = np.bincount(labels, d[members]) / d.sum()
    xis = _noise_by_community(volumes, name, noise, local)
    inside = planting.random_round((1 - xis[labels]) * d[members], rng)
    edges, as_asked = wire(d, members, labels, inside, rng)

    community = np.full(len(d), -1)
    community[members] = labels
    if not as_asked:
        report_mixing(crossing(edges, community))
    report_outlier_community(d, members, noise)
    g = named_like(from_edges(len(d), edges), degrees)
    g["name"], g.vs["community"] = "ABCD+o" if outliers else "ABCD", community.tolist()
    return g


def report_outlier_community(degrees: np.ndarray, members: np.ndarray, xi: float) -> None:
    """Say so if the outliers are mostly joined to each other."""
    volume = degrees[members].sum()
    if degrees.sum() - volume > xi * volume:
        notice(
            "The outliers hold most of the background edges, so they form a community of their "
            "own. Raise xi, or ask for fewer outliers."
        )


def _noise(xi: float | None, mu: float | None) -> tuple[str, float]:
    if xi is not None and mu is not None:
        raise InputError("xi and mu are two ways to set the same noise. Give only one.")
    name, value = ("mu", mu) if mu is not None else ("xi", DEFAULT_XI if xi is None else xi)
    return name, arguments.number(name, value, at_least=0, at_most=1)


def _noise_by_community(volumes: np.ndarray, name: str, noise: float, local: bool) -> np.ndarray:
    if noise == 0 or (name == "xi" and (not local or len(volumes) == 1)):
        return np.full(len(volumes), noise)
    # The chance that a background edge leaves the community: on average, and for each one.
    average = 1 - (volumes**2).sum()
    leaving = 1 - volumes if local else np.full(len(volumes), average)
    mu_per_noise = average if name == "xi" else 1
    if noise * mu_per_noise > leaving.min() + 1e-12:
        raise InputError(
            f"{name} = {noise:g} asks for more edges between communities than pure noise gives. "
            f"With these communities the {'local' if local else 'global'} variant reaches "
            f"{name} = {np.floor(1000 * leaving.min() / mu_per_noise) / 1000:g}. "
            f"Lower {name}, or use smaller communities."
        )
    return np.minimum(1, noise * mu_per_noise / leaving)
