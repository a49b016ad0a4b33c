"""The one routine that draws the edges of LFR, ABCD, ABCD+o and ABCD+o²."""

import numpy as np

from mnc.core.errors import InputError
from mnc.core.jit.pair_set import new_pair_set
from mnc.core.notices import notice, progress
from mnc.models._configuration import pair_half_edges
from mnc.models._machinery.edge_repair import repair

BACKGROUND_ROUNDS = 20
PASSES, NOISELESS_PASSES = 200, 5000
LAST_RESORT_SWITCHES = 2_000_000
# The share of edges that may end up in the wrong layer before the user hears of it.
TOLERANCE = 0.02


def wire(
    degrees: np.ndarray,
    nodes: np.ndarray,
    communities: np.ndarray,
    inside: np.ndarray,
    rng: np.random.Generator,
    *,
    sides: np.ndarray | None = None,
) -> tuple[np.ndarray, bool]:
    """Draw a simple graph with exactly these degrees: a layer per community, then a background.

    Node ``nodes[i]`` asks for ``inside[i]`` edges in the layer of ``communities[i]``. All its other
    half-edges, and those that find no room, go to the background, which avoids joining nodes of
    equal `sides`. Return the edges, and whether nearly all are in the layer that was asked for.
    """
    m = int(degrees.sum()) // 2
    # Without noise there is no background to absorb a stray edge, and even one is news.
    present, noiseless = new_pair_set(m), int(inside.sum()) == 2 * m
    with progress(None, "wiring", total=m) as bar:
        edges, layers, capped = _pair_in_communities(nodes, communities, inside, rng)
        passes = NOISELESS_PASSES if noiseless else PASSES
        stuck = repair(
            edges, seed=rng, passes=passes, present=present, layers=layers, wander=noiseless
        )
        placed = [np.delete(edges, stuck, axis=0)]
        bar.update(len(placed[0]))
        spare = degrees - np.bincount(placed[0].ravel(), minlength=len(degrees))
        # Between few communities the last bad pairs rarely meet in a switch: pair them afresh.
        for _ in range(BACKGROUND_ROUNDS):
            edges = pair_half_edges(spare, rng)
            bad = repair(edges, seed=rng, present=present, sides=sides)
            placed.append(np.delete(edges, bad, axis=0))
            bar.update(len(placed[-1]))
            if len(bad) in (0, len(edges)):
                break
            spare = np.bincount(edges[bad].ravel())
    edges = np.concatenate([*placed, edges[bad]])
    moved = _switch_across_layers(edges, len(bad), degrees, rng) if len(bad) else 0
    if noiseless:
        return edges, len(placed[0]) == m
    return edges, capped / 2 + len(stuck) + moved <= TOLERANCE * m


def _pair_in_communities(
    nodes: np.ndarray, communities: np.ndarray, inside: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, int]:
    """Return the pairs, the rows where the layers meet, and how many half-edges had no room."""
    sizes = np.bincount(communities)
    counts = np.minimum(inside, sizes[communities] - 1)
    capped = int((inside - counts).sum())
    by_community = np.argsort(communities, kind="stable")
    nodes, counts = nodes[by_community].astype(np.int32), counts[by_community]
    pairs = []
    for stop, size in zip(sizes.cumsum().tolist(), sizes.tolist(), strict=True):
        own = counts[stop - size : stop]
        own[own.argmax()] -= own.sum() % 2
        pairs.append(nodes[stop - size : stop][pair_half_edges(own, rng)])
    return np.concatenate(pairs), np.cumsum([0, *map(len, pairs)]), capped


def _switch_across_layers(
    edges: np.ndarray, bad: int, degrees: np.ndarray, rng: np.random.Generator
) -> int:
    """Mend the last bad pairs with any edges at all, and return how many edges that changed."""
    before, passes = edges.copy(), int(np.clip(LAST_RESORT_SWITCHES // bad, 200, 20_000))
    stalled = len(repair(edges, seed=rng, passes=passes // 10))
    if stalled and len(repair(edges, seed=rng, passes=passes, wander=True)):
        raise InputError(
            f"Degrees of up to {degrees.max():,} among {len(degrees):,} nodes leave too little "
            "freedom to plant communities. Lower the degrees, or add nodes."
        )
    return int((edges != before).any(axis=1).sum())


def crossing(edges: np.ndarray, community: np.ndarray) -> np.ndarray:
    """Flag the edges whose ends share no community. Outliers, numbered −1, are in none."""
    tails, heads = community[edges].T
    return (tails != heads) | (tails < 0)


def report_mixing(between: np.ndarray) -> None:
    """Say what the mixing has become, when the communities could not take what was asked."""
    if not between.any():
        return
    notice(
        "These community sizes do not suit these degrees, so the mixing is not the one asked for: "
        f"{between.mean():.1%} of the edges ({between.sum():,}) run between communities. "
        "Change the sizes or the degrees."
    )
