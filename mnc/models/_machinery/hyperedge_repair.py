"""Makes randomly dealt hyperedges simple, without changing any degree or size."""

from collections import Counter

import numpy as np

from mnc.core.notices import notice, plural, progress
from mnc.models.random_hypergraphs import first_copies

Edge = tuple[int, ...]
# A hyperedge tries this many swaps inside a community, and then as many with any node.
TRIES = 100
# After this many hyperedges in a row that no swap mends, there is no room left.
HOPELESS = 20


def made_simple(
    blocks: list[np.ndarray], labels: np.ndarray, rng: np.random.Generator
) -> list[np.ndarray]:
    """Swap nodes between hyperedges until none repeats a node or another hyperedge.

    A swap within a community keeps the type of both hyperedges. The authors' generator reshuffles
    two whole hyperedges instead, which adds noise even at ξ = 0.
    """
    blocks = [np.sort(block, axis=1) for block in blocks]
    edges: list[Edge] = [tuple(row) for block in blocks for row in block.tolist()]
    copies = Counter(edges)
    owners = np.arange(len(edges)).repeat(list(map(len, edges)))
    communities = labels[np.concatenate([block.ravel() for block in blocks])]
    reaching = np.split(
        owners[np.argsort(communities, kind="stable")], np.bincount(communities).cumsum()
    )

    def faults(edge: Edge) -> int:
        return len(edge) - len(set(edge)) + (copies[edge] > 1)

    def put(changes: dict[int, Edge]) -> None:
        for e, edge in changes.items():
            copies[edges[e]] -= 1
            copies[edge] += 1
            edges[e] = edge

    def try_swap(e: int, anywhere: bool) -> None:
        edge = edges[e]
        v = _pick([v for v in edge if edge.count(v) > 1] or edge, rng)
        other = _pick(owners if anywhere else reaching[labels[v]], rng)
        offered = [u for u in edges[other] if anywhere or labels[u] == labels[v]]
        if other != e and offered:
            u, old = _pick(offered, rng), {e: edge, other: edges[other]}
            before = faults(edge)
            put({e: _replaced(edge, v, u), other: _replaced(old[other], u, v)})
            if faults(edges[other]) or faults(edges[e]) >= before:
                put(old)

    failures = 0
    for e in progress(np.flatnonzero(~np.concatenate(list(map(_fine, blocks)))).tolist(), "repair"):
        for attempt in range(2 * TRIES):
            if not faults(edges[e]):
                break
            try_swap(e, attempt >= TRIES)
        failures = failures + 1 if faults(edges[e]) else 0
        if failures == HOPELESS:
            break
    widths = [block.shape[1] for block in blocks]
    blocks = [np.array([e for e in edges if len(e) == d], np.int64).reshape(-1, d) for d in widths]
    blocks = [block[_fine(block)] for block in blocks]
    if lost := len(edges) - sum(map(len, blocks)):
        notice(
            f"Left out {plural(lost, 'hyperedge')} that kept repeating a node or another "
            "hyperedge. Larger communities or lower degrees leave more room."
        )
    return blocks


def _fine(rows: np.ndarray) -> np.ndarray:
    return first_copies(rows) & (np.diff(rows, axis=1) > 0).all(axis=1)


def _pick(options: "Edge | list[int] | np.ndarray", rng: np.random.Generator) -> int:
    return int(options[int(rng.random() * len(options))])


def _replaced(edge: Edge, old: int, new: int) -> Edge:
    at = edge.index(old)
    return tuple(sorted((*edge[:at], new, *edge[at + 1 :])))
