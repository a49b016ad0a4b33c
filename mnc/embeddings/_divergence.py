"""The global and local divergence scores of an embedding."""

import functools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import sparse, special

from mnc.core.arguments import integer, number, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, in_node_order
from mnc.core.notices import notice, plural, progress
from mnc.core.seeds import Seed, generator
from mnc.embeddings import _geometric_chung_lu as model
from mnc.embeddings._frames import linked, read_links
from mnc.embeddings._landmarks import farthest_distance, landmark_closeness, landmark_groups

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


def divergence(
    graph: GraphLike,
    embedding: Any,
    communities: Any,
    *,
    variant: Literal["book", "reference"] = "book",
    landmarks: int | Literal["auto"] | None = "auto",
    internal_weight: float | None = None,
    weight: str | None = None,
    seed: Seed = None,
) -> Divergence:
    """Score an embedding by how well the geometric Chung-Lu model explains the graph (section 6.5).

    The model is fitted at α = 0.25, 0.5, …, 10, and each score is its own minimum over α. A search
    stops after five values without improvement. Direction is honoured, and repeats add up. Loops
    and isolated nodes are left out, with a notice. A complete graph has no local score (NaN).

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    embedding
        A DataFrame or dict by node name, or an array in node order.
    communities
        A partition from a stable method such as ECG. Use the same one for every embedding.
    variant
        ``"book"`` has no loops, as in the text. ``"reference"`` follows the authors' program
        CGE.jl, which made the book's figures: it allows loops and adds 1 to every count. Its loops
        pass for edges inside communities, so that pure noise gets a good global score.
    landmarks
        Fit the model to about this many groups of nearby nodes, and at least four per community.
        None fits it to every node; ``"auto"`` does so up to 3,000 nodes, and then takes 4√n.
    internal_weight
        Compare the edges inside communities and those between them separately, and give the first
        divergence this share of the global score. By default they form one distribution.
    weight
        Edge attribute holding strengths, which then replace degrees and edge counts.
    seed
        An int or a NumPy Generator. It draws the 50,000 non-edges of the local score, if the graph
        has more pairs than that.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> drawn = mnc.embeddings.divergence(karate, mnc.plot.layout(karate), "community")
    >>> noise = np.random.default_rng(1).normal(size=(34, 2))
    >>> random = mnc.embeddings.divergence(karate, noise, "community")
    >>> drawn.global_score < random.global_score, drawn.local_score < random.local_score
    (True, True)
    """
    scorer = Scorer(graph, communities, variant, landmarks, internal_weight, weight, seed)
    return scorer.score(embedding)


def divergence_table(
    graph: GraphLike,
    embeddings: Mapping[Any, Any],
    communities: Any,
    *,
    variant: Literal["book", "reference"] = "book",
    landmarks: int | Literal["auto"] | None = "auto",
    internal_weight: float | None = None,
    weight: str | None = None,
    seed: Seed = None,
) -> pd.DataFrame:
    """Score several embeddings against one partition and one sample of non-edges (Figure 6.4).

    Parameters
    ----------
    embeddings
        Embeddings by name.
    graph, communities, variant, landmarks, internal_weight, weight, seed
        As for `divergence`.

    Returns
    -------
    pandas.DataFrame
        A row per embedding: both scores, their α, and ``global_ratio`` and ``local_ratio``, each
        score over the best one after adding ε = 10⁻⁶ to both.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> layouts = {"springs": mnc.plot.layout(karate), "circle": karate.layout_circle()}
    >>> table = mnc.embeddings.divergence_table(karate, layouts, "community")
    >>> table["local_ratio"].idxmin()
    'springs'
    """
    scorer = Scorer(graph, communities, variant, landmarks, internal_weight, weight, seed)
    if not isinstance(embeddings, Mapping) or not embeddings:
        raise InputError("embeddings must be a dict from names to embeddings, and not empty.")
    rows = [vars(scorer.score(e)) for e in progress(embeddings.values(), "Embeddings")]
    columns = ["global_score", "local_score", "global_alpha", "local_alpha"]
    table = pd.DataFrame(rows, index=pd.Index(list(embeddings)), columns=columns)
    for kind in ("global", "local"):
        shifted = table[f"{kind}_score"] + 1e-6
        table[f"{kind}_ratio"] = shifted / shifted.min()
    return table


class Scorer:
    """The part of the scores that depends on the graph alone."""

    def __init__(
        self,
        graph: GraphLike,
        communities: Any,
        variant: str = "book",
        landmarks: Any = "auto",
        internal_weight: float | None = None,
        weight: str | None = None,
        seed: Seed = None,
    ) -> None:
        g, matrix = read_links(graph, weight)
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
        inside = _indicator(self.communities)
        self.counts = self._by_pair((inside.T @ matrix @ inside).toarray())
        edges = (matrix if g.is_directed() else sparse.triu(matrix)).tocoo()
        self.edge_weights = edges.data
        non_edges = _non_edges(matrix, g.is_directed(), generator(seed))
        self.tails, self.heads = np.c_[np.array(edges.coords, dtype=np.int64), non_edges]

    def score(self, embedding: Any) -> Divergence:
        """Search α for the least of each score."""
        points = model.coordinates(self.g, embedding)[self.kept]
        site, near, pair_near = self._geometry(points)
        rows: dict[float, list[float]] = {}
        for alpha, scores in self._scan(site, near, pair_near):
            rows[alpha] = scores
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
            landmarks=len(near) if self.landmarks else None,
            by_alpha=table,
        )

    def _geometry(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return each node's site (itself or a landmark), and g(d) of sites and of ranked pairs."""
        if not self.landmarks:
            near = model.closeness_between(points)
            return np.arange(len(points)), near, near[self.tails, self.heads]
        degrees, farthest = self.degrees.mean(axis=0), farthest_distance(points)
        site = landmark_groups(points, degrees, self.communities, self.landmarks)
        squares = sum((x[self.tails] - x[self.heads]) ** 2 for x in points.T.copy())
        pair_near = model.closeness(np.sqrt(squares), farthest)
        scale = None if self.loops else farthest
        return site, landmark_closeness(points, degrees, _indicator(site), scale), pair_near

    def _scan(
        self, site: np.ndarray, near: np.ndarray, pair_near: np.ndarray
    ) -> Iterator[tuple[float, list[float]]]:
        """Yield both scores at each α for which the model can be fitted. This overwrites `near`."""
        member_of = _indicator(site)
        totals = self.degrees @ member_of
        shares = self.degrees / np.where(totals > 0, totals, 1)[:, site]
        community = np.empty(len(near), dtype=np.int64)
        community[site] = self.communities
        with np.errstate(divide="ignore"):
            log_shares, log_near = np.log(shares), np.log(pair_near)
        factor, decay = np.power(near, ALPHA_STEP, out=near), np.ones_like(near)
        if not self.loops:  # Of a site's pairs, only those of two different nodes remain.
            np.fill_diagonal(decay, np.maximum(1 - (shares[0] * shares[-1]) @ member_of, 0))
        logs = None
        for alpha in progress(ALPHAS, "Fitting the model"):
            decay *= factor
            logs = model.fit_weights(decay, totals, logs)
            if logs is None:
                return
            sources, targets = (_indicator(community, np.exp(logs[end])) for end in (0, -1))
            expected = self._by_pair(sources.T @ decay @ targets)
            if self.loops and not self.g.is_directed():  # The reference counts a loop in full.
                loops = np.bincount(community, np.exp(2 * logs[0]) * decay.diagonal())
                expected[: len(loops)] += loops / 2
            own = logs[:, site] + log_shares
            log_p = own[0][self.tails] + own[-1][self.heads] + alpha * log_near
            yield float(alpha), [self._global(expected), self._local(log_p)]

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
        # A tie is no win, whichever way it rounds.
        beaten = np.searchsorted(np.sort(non_edges), edges - 1e-9)
        return float(1 - np.average(beaten, weights=self.edge_weights) / len(non_edges))


def _indicator(groups: np.ndarray, values: np.ndarray | None = None) -> sparse.csr_array:
    values = np.ones(len(groups)) if values is None else values
    return sparse.csr_array((values, groups, np.arange(len(groups) + 1)))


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
