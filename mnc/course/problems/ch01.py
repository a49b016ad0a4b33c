"""Checks for the problems of chapter 1."""

import functools
import math
from collections.abc import Iterable
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import structure
from mnc.core.arrays import adjacency, edge_array
from mnc.core.graphs import as_graph, node_index, node_position
from mnc.core.seeds import seeded
from mnc.course.checking import (
    Wrong,
    as_numbers,
    call,
    open_question,
    problem,
    require,
    require_close,
)
from mnc.datasets import load

EARTH_RADIUS_KM = 6371
ROUNDING = 0.00051  # Three decimals are enough.


def _require_summary(answer: Any, g: ig.Graph, slips: dict[tuple[str, int], str]) -> None:
    """`slips` maps a statistic and the sign of its error to feedback."""
    right = structure.summary(g)
    errors = pd.Series(as_numbers(answer, list(right.index)), right.index) - right
    for (row, sign), feedback in slips.items():
        require(np.sign(errors[row]) != sign, feedback)
    allowed = pd.Series(ROUNDING, right.index)
    allowed["q99_degree"] = 1  # Quantiles have several definitions.
    wrong = list(right.index[errors.abs() > allowed])
    require(wrong != ["local_clustering"], "Average c(v) only over nodes of degree at least 2.")
    require(not wrong, f"Look again at: {', '.join(wrong)}.")


@problem("1.1")
def _abcd_summary(answer: Any) -> None:
    phantom = "You have a phantom node 0: the file counts nodes from 1, and igraph from 0."
    _require_summary(answer, load("abcd-1000"), {("nodes", 1): phantom})


@problem("1.2")
def _american_grid_summary(answer: Any) -> None:
    slips = {
        ("nodes", 1): "There are too many nodes. The ids are names with gaps, not positions.",
        ("nodes", -1): "Some nodes are missing. One with no line appears only in the node file.",
        ("edges", 1): "There are too many edges. Parallel lines count as one edge.",
    }
    _require_summary(answer, load("grid-north-america"), slips)


@problem("1.3a")
def _walks(answer: Any) -> None:
    matrix = adjacency(load("github-ml")).astype(np.int64)
    ending, totals = np.ones(matrix.shape[0], dtype=np.int64), []
    for _ in range(6):
        totals.append(int(ending.sum()))
        ending = matrix @ ending
    slips = {
        "That is half of them. Here a walk and its reverse are two walks.": totals[5] / 2,
        "Those walks have five nodes. Length counts edges.": totals[4],
        "The count overflowed. Use 64-bit integers.": int(np.int64(totals[5]).astype(np.int32)),
    }
    require_close(
        answer, totals[5], "Entry (u, v) of A⁵ counts the walks from u to v.", slips=slips
    )


@functools.cache
def _four_cycles() -> tuple[int, int]:
    """Count all the 4-cycles of the ml graph, and the induced ones."""
    g = load("github-ml")
    matrix = adjacency(g)
    common = matrix @ matrix
    common.setdiag(0)
    common.data = common.data * (common.data - 1) / 2
    cycles, diamonds = common.sum() / 4, common.multiply(matrix).sum() / 2
    return round(cycles), round(cycles - diamonds + 3 * len(g.cliques(4, 4)))


@problem("1.3b")
def _induced_four_cycles(answer: Any) -> None:
    cycles, induced = _four_cycles()
    slips = {"That counts every 4-cycle. Leave out those with a chord.": cycles}
    slips |= {f"You count each cycle {times} times.": times * induced for times in (2, 4, 8)}
    require_close(answer, induced, "Try your method on K₄, which has none, and on C₄.", slips=slips)


@problem("1.4a")
def _airport_slope(answer: Any) -> str:
    def slope(weight: str | None, column: str) -> float:
        table = structure.degree_distribution(load("airports"), weight=weight).drop(
            0, errors="ignore"
        )
        return np.polyfit(np.log(table.index), np.log(table[column]), 1)[0]

    right = slope(None, "at_least")
    slips = {
        "That is for passengers. Count routes here: degree_distribution now adds up the weights "
        "unless you pass weight=None.": slope("weight", "at_least"),
        "That is for degree exactly ℓ. Count the nodes of degree at least ℓ.": slope(None, "share"),
        "Mind the sign: the curve falls.": -right,
    }
    feedback = "Use one point for each total degree that occurs, and logarithms on both axes."
    require_close(answer, right, feedback, tolerance=0.006, slips=slips)
    return "A line can be fitted to anything: does it follow your points?"


@problem("1.4b")
def _busiest_airport(by_routes: Any, by_passengers: Any) -> None:
    g = load("airports")
    for answer, weights, what in [
        (by_routes, None, "routes"),
        (by_passengers, "weight", "passengers"),
    ]:
        require(isinstance(answer, str), "Give three-letter codes, not positions.")
        totals = pd.Series(g.strength(weights=weights), node_index(g))
        best = totals.get(answer.strip().upper()) == totals.max()
        require(best, f"Another airport has more {what}, in plus out.")


@problem("1.4c")
def _strong_components(answer: Any) -> None:
    strong, weak = (len(load("airports").connected_components(mode)) for mode in ("strong", "weak"))
    slips = {"Those are the weak components, which ignore direction.": weak}
    require_close(answer, strong, "A single airport can be a strong component.", slips=slips)


@problem("1.4d")
def _isolated_in_california(answer: Any) -> None:
    g = load("airports")
    california = g.induced_subgraph(g.vs.select(state="CA"))
    feedback = "Count the airports with no flight to or from another one in the state."
    require_close(answer, california.degree(loops=False).count(0), feedback)


def _kilometres(first: Any, second: Any) -> Any:
    """Great-circle distances between (longitude, latitude) points, row by row."""
    (lon1, lat1), (lon2, lat2) = np.radians(first).T, np.radians(second).T
    h = (
        np.sin((lat2 - lat1) / 2) ** 2
        + np.cos(lat1) * np.cos(lat2) * np.sin((lon2 - lon1) / 2) ** 2
    )
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(h))


@problem("1.5a")
def _great_circle(function: Any) -> None:
    for first, second in [
        ((-3.7, 40.4), (21.0, 52.2)),
        ((10.0, 60.0), (-9.1, 38.7)),
        ((5, 5), (5, 5)),
    ]:
        right = _kilometres(first, second)
        slips = {
            "Longitude and latitude are swapped.": _kilometres(first[::-1], second[::-1]),
            "That is in miles.": right / 1.609,
        }
        feedback = f"It is off between {first} and {second}. Are the angles in radians?"
        answer = call(function, *first, *second)
        require_close(answer, right, feedback, tolerance=0.006 * right + 1e-3, slips=slips)


def _require_correlation(pairs: Any, answer: Any, *, by_length: bool) -> None:
    g = load("grid-europe").connected_components().giant()
    pairs = np.array(pairs if hasattr(pairs, "__array__") else list(pairs), dtype=object)
    require(pairs.shape[1:] == (2,), "Give a list of pairs, or a table with two columns.")
    require(len(pairs) >= 100, "Take at least 100 pairs.")
    names = set(g.vs["name"])
    inside = all(str(name) in names for pair in pairs for name in pair)
    require(inside, "Give pairs of node names (not positions) from the giant component.")
    ends = node_index(g).get_indexer([str(name) for pair in pairs for name in pair]).reshape(-1, 2)
    places = np.transpose([g.vs["lon"], g.vs["lat"]])
    lengths = _kilometres(*places[edge_array(g).T]) if by_length else None
    along = [g.distances(u, v, weights=lengths)[0][0] for u, v in ends]
    direct = _kilometres(*places[ends.T])
    feedback = "That is not Pearson's correlation of the two distances for these pairs."
    require_close(answer, np.corrcoef(along, direct)[0, 1], feedback, tolerance=0.002)


@problem("1.5b")
def _hops_against_kilometres(pairs: Any, answer: Any) -> None:
    _require_correlation(pairs, answer, by_length=False)


@problem("1.5c", given=1)
def _cable_against_kilometres(pairs: Any, answer: Any) -> None:
    _require_correlation(pairs, answer, by_length=True)


@problem("1.6a")
def _planted_independent_set(function: Any) -> None:
    drawn = []
    for n, seed in [(205, 1), (205, 2), (100, 3)]:
        with seeded(seed):
            result = call(function, n, seed)
        pair = isinstance(result, tuple | list) and len(result) == 2
        require(pair and hasattr(result[0], "degree"), "Return two things: the graph, then S.")
        g, planted = as_graph(result[0]), _node_set(result[1])
        require(g.vcount() == n, f"Asked for {n} nodes, it made {g.vcount()}.")
        require(g.is_simple() and not g.is_directed(), "The graph must be simple and undirected.")
        require(len(planted) == math.ceil(n / 10), "The set must have n/10 nodes, rounded up.")
        inside = [_position(g, v) for v in planted]
        require(g.induced_subgraph(inside).ecount() == 0, "There is an edge inside the set.")
        across = sum(g.degree(inside))
        for edges, pairs in [
            (across, len(inside) * (n - len(inside))),
            (g.ecount() - across, math.comb(n - len(inside), 2)),
        ]:
            fair = abs(edges - pairs / 2) < 2.5 * math.sqrt(pairs)  # five standard deviations
            require(fair, "Every pair that is not inside the set needs probability 1/2.")
        drawn.append(planted)
    require(drawn[0] != drawn[1], "The set must be random, but two seeds gave the same one.")


def _node_set(nodes: Any) -> set[int]:
    require(isinstance(nodes, Iterable | ig.VertexSeq), "Return the nodes, as a list or a set.")
    return {v.index if isinstance(v, ig.Vertex) else int(v) for v in nodes}


def _position(g: ig.Graph, node: int) -> int:
    return node_position(g, node) if node in node_index(g) else node


@problem("1.6b")
def _greedy_independent_set(function: Any) -> None:
    with seeded(1):
        graphs = [
            ig.Graph.Erdos_Renyi(60, p=0.5),
            ig.Graph.Ring(9) + 2,
            ig.Graph.Erdos_Renyi(50, p=0.1),
        ]
    for g in graphs:
        chosen = _node_set(call(function, g.copy()))
        require(g.induced_subgraph(chosen).ecount() == 0, "Two of the chosen nodes are adjacent.")
        covered = chosen.union(*g.neighborhood(chosen))
        require(len(covered) == g.vcount(), "A node with no neighbour in the set was left out.")


open_question("1.6c")


@problem("1.7")
def _two_averages(ignoring: Any, with_zeros: Any) -> None:
    names = ["github", "github-ml", "github-web", "grid-europe"]
    given = zip(names, as_numbers(ignoring, names), as_numbers(with_zeros, names), strict=True)
    for name, *answers in given:
        g = load(name)
        right = [g.transitivity_avglocal_undirected(mode=mode) for mode in ("nan", "zero")]
        if np.allclose(answers, right[::-1], atol=ROUNDING):
            raise Wrong("The two variants are swapped.")
        for answer, value in zip(answers, right, strict=True):
            require_close(answer, value, f"Look again at {name}.", tolerance=ROUNDING)
