"""How near a hypergraph is to a simplicial complex."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pandas as pd

from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.notices import notice, progress
from mnc.hypergraphs.nesting import nesting, smallest_first
from mnc.hypergraphs.projections import pair_sums

Face = frozenset[int]
# Counting the closure is #P-hard. These many set operations take a few seconds, and are a hundred
# times what Game of Thrones needs; a large hypergraph gets more.
BASE_STEPS, STEPS_PER_INCIDENCE = 5_000_000, 200


def simpliciality(hypergraph: Hypergraph) -> pd.Series:
    """Measure how many of the subsets of hyperedges are hyperedges too (section 7.7).

    A *face* is a subset of two or more nodes. Faces are counted and never listed, so hyperedges may
    be large. Singletons, repeats and weights are ignored. With no hyperedge of three or more nodes,
    all values are NaN. If large hyperedges overlap in too many ways to count, ``es`` is NaN and a
    notice bounds it.

    Parameters
    ----------
    hypergraph
        A `mnc.Hypergraph`.

    Returns
    -------
    pandas.Series
        ``sf``, the simplicial fraction: the share of hyperedges of size 3 or more with all their
        faces. ``es``, the edit simpliciality: the share present of all faces, not counting the
        maximal hyperedges of size 3 or more. ``fes``, the face edit simpliciality: the mean over
        those maximal hyperedges of the share of their faces present.

    Examples
    --------
    >>> mnc.hypergraphs.simpliciality(mnc.datasets.load("toy-hypergraph")).round(3).to_dict()
    {'sf': 0.0, 'es': 0.357, 'fes': 0.433}
    """
    h = smallest_first(as_hypergraph(hypergraph).merged())
    values = dict.fromkeys(["sf", "es", "fes"], np.nan)
    large = h.sizes > 2
    if large.any():
        found = nesting(len(h.vs), h.starts, h.members, np.unique(h.sizes, return_inverse=True)[1])
        maximal = large & (found.around == 0)
        faces = np.exp2(np.minimum(h.sizes, 1000)) - h.sizes - 2
        values["sf"] = np.mean(found.inside[large] == faces[large])
        values["fes"] = np.mean(found.inside[maximal] / faces[maximal])
        tops = int(maximal.sum())
        present = len(h.sizes) - tops
        try:
            closure = closure_size(h.select(found.around == 0)) if present else math.inf
            values["es"] = present / (closure - tops)
        except TooTangled:
            notice(
                "The large hyperedges overlap in too many ways to count their faces, so es is "
                f"undefined here. It is at most {present / faces.max():.1e}."
            )
    return pd.Series(values, name="simpliciality")


class TooTangled(Exception):
    """Counting the faces would take too long."""


def closure_size(h: Hypergraph) -> int:
    """Count the sets of two or more nodes that lie in some hyperedge, where none is in another."""
    pairs = len(pair_sums(h, h.weights)[1])
    # With the pairs counted apart, only overlaps of three nodes matter, and a triple has none.
    large = h.select(np.argsort(-h.sizes, kind="stable")[: (h.sizes > 3).sum()])
    members = large.members.tolist()
    sets = [frozenset(members[a:b]) for a, b in pairwise(large.starts.tolist())]
    by_edge = large.incidence().T
    by_node = by_edge.T.tocsr()
    counter = _Counter(BASE_STEPS + STEPS_PER_INCIDENCE * len(members))
    total = pairs + int((h.sizes == 3).sum())
    for first in progress(range(0, len(sets), 256), "faces"):
        shared = by_edge[first : first + 256] @ by_node
        for i, (a, b) in enumerate(pairwise(shared.indptr.tolist()), first):
            near = shared.indices[a:b][shared.data[a:b] > 2].tolist()
            total += counter.new_faces(sets[i], [sets[j] for j in near if j < i])
    return total


class _Counter:
    """Counts faces of three or more nodes by inclusion and exclusion, within a budget of steps."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def new_faces(self, top: Face, earlier: list[Face]) -> int:
        """Count the faces of `top` that lie in no earlier set."""
        size = len(top)
        overlaps = {overlap for other in earlier if len(overlap := top & other) > 2}
        self.steps -= 10 + len(earlier) * (1 + size // 16)
        return 2**size - 1 - size - math.comb(size, 2) - self._faces(overlaps)

    def _faces(self, family: Iterable[Face]) -> int:
        maximal: list[Face] = []
        total = 0
        for top in sorted(family, key=len, reverse=True):
            self.steps -= len(maximal)
            if self.steps < 0:
                raise TooTangled
            if not any(map(top.issubset, maximal)):
                total += self.new_faces(top, maximal)
                maximal.append(top)
        return total
