"""The graph of a report in the forms that its sections need, and the work that they share."""

import zlib
from functools import cached_property
from typing import Literal

import igraph as ig
import numpy as np
import pandas as pd

from mnc import communities, models, structure
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import Mode, edge_values
from mnc.core.notices import plural
from mnc.core.parts import subgraph
from mnc.course.reporting._drawing import Drawing
from mnc.course.reporting._section import DoesNotApply
from mnc.course.reporting._words import shortened

# Methods are chosen by counted work, never by the clock, so that a seed fixes the page.
MAX_COPIES = 20
EDGES_IN_ALL_COPIES = 700_000
# Past this many edges, a copy gets three switches an edge in place of ten.
LARGE_EDGES = 1_000_000
# Steps of breadth-first search: about four seconds.
ALL_PAIRS_STEPS = 4e9
SOURCES = 64
COLOURED = 20


class Study:
    """A graph under analysis. The forms below have no names, so results are by position.

    Attributes
    ----------
    given
        The user's graph.
    simple
        It without loops and repeats, with ``es["weight"]`` if `weight` is set.
    linked
        That without isolated nodes. `kept` has the positions of the nodes that remain.
    plain
        That without direction.
    remarks
        What the whole page should say of these choices.
    """

    def __init__(self, given: ig.Graph, weight: str | Literal[False] | None, seed: int) -> None:
        self.given, self.seed, self.directed = given, seed, given.is_directed()
        self.remarks: list[str] = []
        weights = self._weights(weight)
        self.weight = None if weights is None else "weight"
        self.weight_option = f", weight={weight or 'weight'!r}" if self.weight else ""
        self.simple = from_edges(given.vcount(), edge_array(given), directed=self.directed)
        if weights is not None:
            self.simple.es["weight"] = weights.tolist()
        if not self.simple.is_simple():
            self._simplify()
        self.kept = np.flatnonzero(self.simple.degree())
        self.isolated = given.vcount() - len(self.kept)
        self.linked = subgraph(self.simple, self.kept)
        self.plain = self.linked
        if self.directed:
            self.plain = self.linked.as_undirected(combine_edges="sum")
        if self.bipartite and self.plain.ecount() > 2:
            form = "is a tree or forest" if self.plain.is_acyclic() else "is bipartite"
            self.remarks.append(
                f"The graph {form}, and the random graphs that it is compared with need not be "
                "like that. This alone may explain a difference."
            )

    def _weights(self, weight: str | Literal[False] | None) -> np.ndarray | None:
        if weight is False or (weight is None and not self.given.is_weighted()):
            if self.given.is_weighted():
                self.remarks.append("Weights are ignored, as you asked.")
            return None
        try:
            weights = edge_values(self.given, weight or "weight", "weight")
        except InputError as error:
            if weight:
                raise
            self.remarks.append(f"Weights are ignored, since they are not strengths. {error}")
            return None
        if weights is None or len(weights) == 0:
            return None
        if np.ptp(weights) == 0:
            self.remarks.append("All weights are equal, so they play no part.")
            return None
        self.remarks.append(
            "Weights are read as strengths: a larger one is a closer tie. If yours are distances "
            "or costs, leave them out with --no-weight, or weight=False in Python."
        )
        return weights

    def _simplify(self) -> None:
        loops = sum(self.simple.is_loop())
        self.simple.simplify(combine_edges="sum")
        repeats = self.given.ecount() - loops - self.simple.ecount()
        if loops:
            self.remarks.append(f"The analyses leave out {plural(loops, 'loop')}.")
        if repeats:
            adding = ", adding up the weights" if self.weight else ""
            self.remarks.append(f"The analyses merge {plural(repeats, 'repeated edge')}{adding}.")

    def rng(self, purpose: str) -> np.random.Generator:
        """Return a stream of its own for each purpose, so that no section disturbs another."""
        return np.random.default_rng([self.seed, zlib.crc32(purpose.encode())])

    def name(self, node: int, length: int = 80) -> str:
        """Return what to call a node: its name, after its label if it has one."""
        facts = self.given.vs[int(node)].attributes()
        name, label = facts.get("name", node), facts.get("label")
        labelled = isinstance(label, str) and label not in ("", str(name))
        return shortened(f"{label} ({name})" if labelled else name, length)

    def require_edges(self) -> None:
        """Skip a section that has nothing to measure."""
        if self.plain.ecount() == 0:
            raise DoesNotApply("No edge joins two nodes, so there is nothing to measure.")

    @property
    def kinds_of_degree(self) -> dict[str, Mode]:
        """Their names, and igraph's modes for them."""
        return {"in-degree": "in", "out-degree": "out"} if self.directed else {"degree": "all"}

    @property
    def complete(self) -> bool:
        """Whether all nodes that have an edge are joined to each other, in some direction."""
        n = self.plain.vcount()
        return 2 * self.plain.ecount() == n * (n - 1)

    @cached_property
    def bipartite(self) -> bool:
        """Whether the nodes fall into two sides with every edge between them."""
        return self.plain.is_bipartite()

    def ignored(self, *, direction: bool, weights: bool, isolated: bool = True) -> list[str]:
        """Word what a section leaves out, as far as the graph has it."""
        notes = [
            (direction and self.directed, "Direction is ignored: opposite arcs are one edge."),
            (weights and self.weight, "Weights are ignored."),
            (isolated and self.isolated, f"Left out: {plural(self.isolated, 'isolated node')}."),
        ]
        return [note for applies, note in notes if applies]

    @cached_property
    def work(self) -> int:
        """The edges, plus a charge for counting triangles, which dominates on a dense graph."""
        degrees = np.array(self.plain.degree(), dtype=np.int64)
        return self.plain.ecount() + int(degrees[edge_array(self.plain)].min(axis=1).sum()) // 400

    @property
    def runs(self) -> int:
        """How many random graphs of each kind the size allows."""
        return int(np.clip(EDGES_IN_ALL_COPIES // max(self.work, 1), 1, MAX_COPIES))

    @cached_property
    def rewired(self) -> list[ig.Graph]:
        """Random graphs with the degrees of `plain`."""
        return self._rewire(self.plain)

    @cached_property
    def rewired_linked(self) -> list[ig.Graph]:
        """Random graphs with the in- and out-degrees of `linked`."""
        return self._rewire(self.linked) if self.directed else self.rewired

    def _rewire(self, g: ig.Graph) -> list[ig.Graph]:
        rng, swaps = self.rng("rewiring"), g.ecount() * (3 if g.ecount() > LARGE_EDGES else 10)
        return [models.switch(g, swaps=swaps, seed=rng) for _ in range(self.runs)]

    @cached_property
    def sampled_distances(self) -> pd.Series:
        """Pairs by distance from a few random nodes."""
        return structure.distance_counts(self.linked, sources=SOURCES, seed=self.rng("distances"))

    @property
    def all_pairs_affordable(self) -> bool:
        """Whether to search from every node. Searches share work where distances are short."""
        n, m = self.simple.vcount(), self.simple.ecount()
        return n * (n + 2 * m) * np.clip(len(self.sampled_distances), 4, 64) / 64 <= ALL_PAIRS_STEPS

    @cached_property
    def partition(self) -> np.ndarray:
        """Leiden's communities of `linked`, numbered from 0 by falling size."""
        found = communities.detect(self.linked, weight=self.weight, seed=self.rng("partition"))
        return np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found]

    @cached_property
    def colours(self) -> np.ndarray:
        """Each node's colour number: its community if that is among the largest, else −1."""
        numbers = np.full(self.simple.vcount(), -1)
        numbers[self.kept] = np.where(self.partition < COLOURED, self.partition, -1)
        return numbers

    @cached_property
    def drawing(self) -> Drawing:
        """The node-link picture."""
        return Drawing(self)
