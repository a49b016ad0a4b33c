"""Computes the divergence scores: fits the model at each α, and compares it with the graph."""

import functools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, special

from mnc.core.arguments import integer, number, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, in_node_order
from mnc.core.notices import notice, plural, progress
from mnc.core.seeds import Seed, generator
from mnc.embeddings import geometric_model as model
from mnc.embeddings._kernels.pair_tables import group_sums, multiply
from mnc.embeddings._landmarks import Landmarks, indicator, landmark_groups
from mnc.embeddings.frames import graph_and_matrix, linked

ALPHA_STEP = 0.25
ALPHAS = ALPHA_STEP * np.arange(1, 41)
PATIENCE = 5
EXACT_NODES = 3000
# With this many pairs the local score's standard error is at most 0.002.
SAMPLED_PAIRS = 50_000


@dataclass(frozen=True)
class Divergence:
    """The scores of an embedding. Lower is better.

    Attributes
    ----------
    global_score
        How far the model's edge counts within and between communities are from the graph's:
        a Jensen-Shannon divergence, from 0 to ln 2.
    local_score
        The chance that the model does not rank an edge above a non-edge (1 − AUC).
    global_alpha, local_alpha
        The α at which each is least.
    landmarks
        The number of landmarks, or None if the scores are exact.
    by_alpha
        Both scores at each α that was tried.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> scores = mnc.embeddings.divergence(karate, mnc.plot.layout(karate), "community")
    >>> bool(scores.by_alpha["global_score"].min() == scores.global_score)
    True
    """

    global_score: float
    local_score: float
    global_alpha: float
    local_alpha: float
    landmarks: int | None
    by_alpha: pd.DataFrame = field(repr=False, compare=False)


class Scorer:
    """The part of the scores that depends on the graph alone."""

    def __init__(
        self,
        graph: GraphLike,
        communities: Any,
        variant: str = "book",
        landmarks: Any = "auto",
        internal_weight: float | None = None,
        weight: str | None = WEIGHT,
        seed: Seed = None,
    ) -> None:
        g, matrix = graph_and_matrix(graph, weight)
        self.g = g
        self.loops = one_of("variant", variant, model.VARIANTS) == "reference"
        if internal_weight is not None:
            number("internal_weight", internal_weight, at_least=0, at_most=1)
        self.internal_weight = internal_weight
        labels = in_node_order(g, communities, "communities")
        self.kept = np.flatnonzero(linked(matrix))
        n = len(self.kept)
        if n < g.vcount():
            notice(f"The scores leave out {plural(g.vcount() - n, 'isolated node')}.")
            matrix = matrix[self.kept][:, self.kept]
        self.communities, names = pd.factorize(labels.iloc[self.kept])
        if (self.communities < 0).any():
            raise InputError("communities has missing values. Give every node a community.")
        if len(names) == 1:
            notice("With one community the global score is 0 for every embedding.")
        model.check_size(len(names), "Use a partition with fewer communities.")
        if landmarks == "auto":
            landmarks = None if n <= EXACT_NODES else round(4 * math.sqrt(n))
        self.landmarks = landmarks and integer("landmarks", landmarks, at_least=1)
        model.check_size(min(n, self.landmarks or n), "Use fewer landmarks, or landmarks='auto'.")
        self.degrees = model.degree_rows(matrix, g.is_directed())
        inside = indicator(self.communities)
        self.counts = self._by_pair((inside.T @ matrix @ inside).toarray())
        edges = (matrix if g.is_directed() else sparse.triu(matrix)).tocoo()
        self.edge_weights = edges.data
        non_edges = _non_edges(matrix, g.is_directed(), generator(seed))
        self.tails, self.heads = np.hstack([edges.coords, non_edges], dtype=np.int64).copy("C")

    def score(self, embedding: Any) -> Divergence:
        """Search α for the least of each score."""
        rows: dict[float, list[float]] = {}
        for alpha, scores, size in self.scan(embedding):
            rows[alpha], sites = scores, size
            if all(_search(np.array(c))[1] for c in zip(*rows.values(), strict=True)):
                break
        if not rows:
            raise InputError(model.NO_FIT)
        columns = ["global_score", "local_score"]
        table = pd.DataFrame(rows.values(), pd.Index(list(rows), name="alpha"), columns)
        best = [_search(table[column].to_numpy())[0] for column in columns]
        return Divergence(
            global_score=float(table.iat[best[0], 0]),
            local_score=float(table.iat[best[1], 1]),
            global_alpha=float(table.index[best[0]]),
            local_alpha=float(table.index[best[1]]),
            landmarks=sites if self.landmarks else None,
            by_alpha=table,
        )

    def scan(self, embedding: Any) -> Iterator[tuple[float, list[float], int]]:
        """Yield each α at which the model can be fitted, both scores, and the number of sites."""
        points = model.coordinates(self.g, embedding)[self.kept]
        if self.landmarks:
            degrees = self.degrees.mean(axis=0)
            site = landmark_groups(points, degrees, self.communities, self.landmarks)
            marks = Landmarks(points, degrees, site, loops=self.loops)
            near, pair_near = marks.closeness(), marks.pair_closeness(self.tails, self.heads)
        else:
            site, near = np.arange(len(points)), model.closeness_between(points)
            pair_near = near[self.tails, self.heads]
        totals = self.degrees @ indicator(site)
        shares = self.degrees / np.where(totals > 0, totals, 1)[:, site]
        fits, refined = self._fit(site, near, totals, shares), None
        if self.landmarks and not self.loops and (fits := list(fits)):
            # A share of its landmark's weight is too little for a node at the landmark's rim.
            pull = marks.pull(np.array([x for x, _ in fits]), shares, ALPHA_STEP)[:, ::-1]
            refined = self.degrees / np.where(pull > 0, pull, np.inf)
        with np.errstate(divide="ignore"):
            log_near = np.log(pair_near)
        for step, (x, global_score) in enumerate(fits):
            with np.errstate(divide="ignore"):
                own = np.log(x[:, site] * shares if refined is None else refined[step])
            log_p = own[0].take(self.tails)
            log_p += own[-1].take(self.heads)
            log_p += ALPHAS[step] * log_near
            yield float(ALPHAS[step]), [global_score, self._local(log_p)], len(near)

    def _fit(
        self, site: np.ndarray, near: np.ndarray, totals: np.ndarray, shares: np.ndarray
    ) -> Iterable[tuple[np.ndarray, float]]:
        """Yield the weights of the sites (nodes or landmarks) and the global score, α by α."""
        community = np.empty(len(near), dtype=np.int64)
        community[site] = self.communities
        factor, decay = np.power(near, ALPHA_STEP, out=near), np.ones_like(near)
        if not self.loops:  # Of a site's pairs, only those of two different nodes remain.
            np.fill_diagonal(decay, np.maximum(1 - np.bincount(site, shares[0] * shares[-1]), 0))
        earlier: list[np.ndarray] = []
        for _ in progress(ALPHAS, "Fitting the model"):
            multiply(decay, factor)
            logs = model.fit_weights(decay, totals, _extrapolated(earlier))
            if logs is None:
                return
            x, earlier = np.exp(logs), [np.where(totals > 0, logs, 0), *earlier[:3]]
            own = np.bincount(community, x[0] * x[-1] * decay.diagonal())
            if self.loops and not self.g.is_directed():  # The reference counts a loop in full.
                own *= 2
            ways = [
                group_sums(decay, *ends, community, len(own))
                for ends in zip(x, x[::-1], strict=True)
            ]
            arcs = ways[0] + ways[-1].T + np.diag(own)
            yield x, self._global(self._by_pair(arcs))

    @functools.cached_property
    def _between(self) -> np.ndarray:
        apart = ~np.eye(self.communities.max() + 1, dtype=bool)
        return apart if self.g.is_directed() else np.triu(apart)

    def _by_pair(self, arcs: np.ndarray) -> np.ndarray:
        """List the edges inside each community, and then those between each pair."""
        return np.r_[arcs.diagonal() / (1 if self.g.is_directed() else 2), arcs[self._between]]

    def _global(self, expected: np.ndarray) -> float:
        seen, expected = self.counts + self.loops, expected + self.loops
        if self.internal_weight is None:
            return _jensen_shannon(seen, expected)
        cut = [len(self._between)]
        inside, between = map(_jensen_shannon, np.split(seen, cut), np.split(expected, cut))
        return self.internal_weight * inside + (1 - self.internal_weight) * between

    def _local(self, log_p: np.ndarray) -> float:
        edges, non_edges = np.split(log_p, [len(self.edge_weights)])
        if len(non_edges) == 0:
            return math.nan
        order = np.argsort(edges)  # Sorted keys are found several times as fast.
        # A tie is no win, whichever way it rounds.
        beaten = np.searchsorted(np.sort(non_edges), edges[order] - 1e-9)
        return float(1 - np.average(beaten, weights=self.edge_weights[order]) / len(non_edges))


def _extrapolated(earlier: list[np.ndarray]) -> np.ndarray | None:
    """Guess ln x at the next α by a polynomial through the last few fits, the latest first."""
    terms = [(-1) ** k * math.comb(len(earlier), k + 1) * logs for k, logs in enumerate(earlier)]
    return np.sum(terms, axis=0) if terms else None


def _jensen_shannon(a: np.ndarray, b: np.ndarray) -> float:
    a, b = a / (a.sum() or 1), b / (b.sum() or 1)
    middle = (a + b) / 2
    return max(0.0, float((special.rel_entr(a, middle) + special.rel_entr(b, middle)).sum() / 2))


def _search(scores: np.ndarray) -> tuple[int, bool]:
    """Return the position of the best score, and whether patience has run out."""
    best = 0
    for position, score in enumerate(scores):
        if score < scores[best]:
            best = position
        if position - best == PATIENCE:
            return best, True
    return best, False


def _non_edges(matrix: sparse.csr_array, directed: bool, rng: np.random.Generator) -> np.ndarray:
    """Return the tails and heads of all non-edges, or of a uniform sample if there are many."""
    n = matrix.shape[0]
    taken = (matrix + sparse.eye_array(n)).tocsr().sorted_indices().tocoo()
    keys = taken.row.astype(np.int64) * n + taken.col
    free = n * n - len(keys)
    few = free <= SAMPLED_PAIRS * (1 if directed else 2)
    ranks = np.arange(free) if few else np.sort(rng.integers(free, size=SAMPLED_PAIRS))
    # The r-th free cell lies past every taken cell that has at most r free ones before it.
    cells = ranks + np.searchsorted(keys - np.arange(len(keys)), ranks, side="right")
    pairs = np.array(np.divmod(cells, n))
    return pairs[:, pairs[0] < pairs[1]] if few and not directed else pairs
