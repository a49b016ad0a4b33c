"""What the explorers of graphs in a hidden space share."""

import functools

import numpy as np

from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.explore.kit.snippets import listing

NODES = 300


@functools.lru_cache(maxsize=2)
def pairs_for(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """List all pairs, each with a coin that it keeps while the sliders move."""
    pairs = np.transpose(np.triu_indices(NODES, 1))
    return pairs, np.random.default_rng([seed, 1]).random(len(pairs))


def pairs_code(seed: int) -> str:
    return listing(
        "# Join the nodes anew, with one coin for each pair that stays as the sliders move.",
        f"u, v = np.triu_indices({NODES}, 1)",
        f"coins = np.random.default_rng([{seed}, 1]).random(len(u))",
    )


def refuse(graph: "GraphLike | None") -> None:
    if graph is not None:
        raise InputError(
            "This explorer draws a model whose positions are known, and takes no graph. "
            "Try yours in mnc.explore.triangle_growth(graph)."
        )


def areas(edges: np.ndarray) -> np.ndarray:
    return 5 + 1.6 * np.bincount(edges.ravel(), minlength=NODES)
