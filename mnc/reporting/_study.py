"""The graph of a report in the forms that its sections need, and the work that they share."""

import zlib
from collections.abc import Callable
from functools import cached_property
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import communities, structure
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, Mode, edge_values, weight_in_use
from mnc.core.notices import collect_notices, plural
from mnc.core.preparation import prepare
from mnc.core.small_parts import subgraph
from mnc.core.two_mode import (
    MEMBERSHIPS,
    carries_memberships,
    implied_sides,
    memberships_of,
    sides_of,
)
from mnc.models.nulls import Shuffler
from mnc.models.significance import NullTest
from mnc.reporting._drawing import Drawing
from mnc.reporting._section import DoesNotApply
from mnc.reporting._words import listed, shortened

# Methods are chosen by counted work, never by the clock, so that a seed fixes the page.
MAX_COPIES = 20
EDGES_IN_ALL_COPIES = 700_000
# Past this many edges, a copy gets three switches an edge in place of ten.
LARGE_EDGES = 1_000_000
# Steps of breadth-first search: about four seconds.
ALL_PAIRS_STEPS = 4e9
SOURCES = 64
COLOURED = 20
# Where a study keeps weights. No function takes this by default, so a section that names no
# weights measures the graph and its random copies alike without them.
STRENGTH = "strength"


class Study:
    """A graph under analysis. The forms below have no names, so results are by position.

    Attributes
    ----------
    given
        The user's graph.
    simple
        It as `prepare` leaves it for a method that follows arcs.
    linked
        That without isolated nodes. `kept` has the positions of the nodes that remain.
    plain
        That without direction.
    weight
        What to pass as ``weight=`` with these three: `STRENGTH`, or None if weights do not count.
    projected, two_mode
        Whether its random copies shuffle the memberships that it was made from, or keep two sides.
    left_out
        What `given` has and `simple` has not, in words.
    remarks
        What the whole page should say of these choices.
    """

    def __init__(self, given: ig.Graph, weight: str | None, seed: int) -> None:
        self.given, self.seed, self.directed = given, seed, given.is_directed()
        self.remarks: list[str] = []
        weights = self._read_weights(weight)
        if weights is None and weight is not None and given.has_multiple():
            self.remarks.append("An edge that is repeated counts as that many times as strong.")
            weights = np.ones(given.ecount())
        self.simple = _prepared(given, weights, directed=True)
        self.weight = self._weight_that_counts()
        self.weight_option = _weight_option(given, weight if weights is not None else None)
        self.left_out = self._left_out(weights)
        self.kept = np.flatnonzero(self.simple.degree())
        self.isolated = given.vcount() - len(self.kept)
        self.linked = self.plain = subgraph(self.simple, self.kept)
        if self.directed:
            self.plain = _prepared(self.linked, edge_values(self.linked, self.weight, "weight"))
        if "made_from" in given.attributes() and given["made_from"] == "similarities":
            self.remarks.append(
                "The graph was made from similarities. Two things that resemble a third tend to "
                "resemble each other, so even noise gives more triangles and communities than "
                "rewired graphs have. Compare with a graph made from shuffled raw data."
            )
        sides = sides_of(given)
        self.declared_two_mode = sides is not None
        self.two_mode = self._mark_sides(sides)
        self.projected = self._mark_memberships()

    def _mark_sides(self, sides: np.ndarray | None) -> bool:
        """Give the graph its two sides, if it has them, for its random copies to keep."""
        if not self.bipartite or self.plain.ecount() <= 2:
            return False
        found = implied_sides(self.plain) if sides is None else sides[self.kept]
        if found is None:
            self.remarks.append(
                "The graph is a tree or forest, and the random graphs that it is compared with "
                "need not be like that. This alone may explain a difference."
            )
            return False
        self.linked.vs["type"] = self.plain.vs["type"] = types = found.tolist()
        first = "read it with two_mode=True and " if sides is None else ""
        self.remarks.append(
            f"The graph is bipartite, with {types.count(False):,} nodes on one side and "
            f"{types.count(True):,} on the other. Its rewired copies keep these sides. To study "
            f"who shares a neighbour on one side, {first}report on mnc.structure.one_mode(g)."
        )
        return True

    def _mark_memberships(self) -> bool:
        """Give a projection its memberships, for its random copies to shuffle."""
        if not carries_memberships(self.given) or self.plain.ecount() == 0:
            return False
        self.plain.vs[MEMBERSHIPS] = self.given.vs[self.kept.tolist()][MEMBERSHIPS]
        found = None if self.directed else memberships_of(self.plain)
        # Shuffles of a projection that was thinned would each have other nodes with an edge.
        if found is None or found.least > 1:
            del self.plain.vs[MEMBERSHIPS]
            self.remarks.append(
                "The edges are not those that the nodes' memberships give, so it is compared "
                "with plain rewired copies. If it is a projection, the cliques of its groups alone "
                "can explain triangles and communities: report on the whole projection too."
            )
            return False
        self.remarks.append(
            "The graph is a projection, in which every group is a clique. So each rewired copy is "
            "made by shuffling the memberships and projecting again. That keeps the membership "
            "counts: the size of every group, and each node's number of groups."
        )
        return True

    @property
    def basis(self) -> str:
        """What the rewired copies share with the graph."""
        return "membership counts" if self.projected else "degrees"

    def _read_weights(self, weight: str | None) -> np.ndarray | None:
        if weight is None and self.given.is_weighted():
            self.remarks.append("Weights are ignored, as you asked.")
        try:
            with collect_notices() as said:
                weights = edge_values(self.given, weight, "weight")
        except InputError as error:
            if weight is not WEIGHT:
                raise
            self.remarks.append(f"Weights are ignored, since they are not strengths. {error}")
            return None
        self.remarks += said
        return weights

    def _weight_that_counts(self) -> str | None:
        if STRENGTH not in self.simple.es.attributes() or self.simple.ecount() == 0:
            return None
        if np.ptp(self.simple.es[STRENGTH]) == 0:
            self.remarks.append("All weights are equal, so they play no part.")
            return None
        self.remarks.append(
            "Weights are read as strengths: a larger one is a closer tie. Each section says where "
            "they count. If yours are distances or costs, leave them out with --no-weight, or "
            "weight=None in Python."
        )
        return STRENGTH

    def _left_out(self, weights: np.ndarray | None) -> list[str]:
        """Remark on the edges that preparation took away, and name their kinds."""
        if self.simple.ecount() == self.given.ecount():
            return []
        is_loop = np.array(self.given.is_loop())
        loops = int(is_loop.sum())
        zeros = 0 if weights is None else int((weights[~is_loop] == 0).sum())
        repeats = self.given.ecount() - loops - zeros - self.simple.ecount()
        lost = {plural(loops, "loop"): loops, f"{plural(zeros, 'edge')} of weight 0": zeros}
        if loops or zeros:
            self.remarks.append(f"The analyses leave out {listed([k for k in lost if lost[k]])}.")
        if repeats:
            adding = "" if weights is None else ", adding up the weights"
            self.remarks.append(f"The analyses merge {plural(repeats, 'repeated edge')}{adding}.")
        kinds = {"loops": loops, "repeats": repeats, "edges of weight 0": zeros}
        return [kind for kind, count in kinds.items() if count]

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
            (weights and self.weight, "Weights are ignored in every number of this section."),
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
        """Random graphs with the `basis` of `plain`, and its weights shuffled or counted anew."""
        return self._rewire(self.plain)

    @cached_property
    def rewired_linked(self) -> list[ig.Graph]:
        """Random graphs with the in- and out-degrees of `linked`."""
        return self._rewire(self.linked) if self.directed else self.rewired

    def _rewire(self, g: ig.Graph) -> list[ig.Graph]:
        shuffler = Shuffler.of(g, edge_array(g))
        swaps = len(shuffler.edges) * (3 if g.ecount() > LARGE_EDGES else 10)
        # These copies give no p-value, so they need not have the shuffle that makes it exact.
        return list(shuffler.graphs(self.runs, swaps, self.rng("rewiring"), exchangeable=False))

    def against_rewired(self, statistic: Callable[[ig.Graph], Any], *, arcs: bool) -> NullTest:
        """Do as `mnc.null_test` on `linked` or on `plain`, with the copies that sections share."""
        g, copies = (self.linked, self.rewired_linked) if arcs else (self.plain, self.rewired)
        return NullTest.of(statistic(g), map(statistic, copies), "rewired graphs")

    @cached_property
    def sampled_distances(self) -> pd.Series:
        """Pairs by distance from a few random nodes."""
        return structure.distance_counts(self.linked, sources=SOURCES, seed=self.rng("distances"))

    @property
    def all_pairs_affordable(self) -> bool:
        """Whether to search from every node."""
        n, m = self.simple.vcount(), self.simple.ecount()
        # Searches run 64 at a time, and each batch passes over the graph once for each distance.
        passes = np.clip(len(self.sampled_distances), 4, 64)
        return n / 64 * passes * (n + 2 * m) <= ALL_PAIRS_STEPS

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


def _prepared(g: ig.Graph, weights: np.ndarray | None, *, directed: bool = False) -> ig.Graph:
    """Return `g` as `prepare` leaves it, with no attribute but `STRENGTH`."""
    bare = from_edges(g.vcount(), edge_array(g), directed=g.is_directed())
    if weights is not None:
        bare.es[STRENGTH] = weights.tolist()
    with collect_notices():  # The page words these for itself.
        ready = prepare(bare, weight=None if weights is None else STRENGTH, directed=directed)
    if weights is not None:
        ready.g.es[STRENGTH] = ready.weights
    return ready.g


def _weight_option(g: ig.Graph, weight: str | None) -> str:
    """Return what a call on the user's graph must add, to use the weights that the page does."""
    name = weight_in_use(g, weight)
    return "" if name == weight_in_use(g, WEIGHT) else f", weight={name!r}"
