"""Checks for the problems of chapter 3."""

import functools
import itertools
from collections.abc import Mapping
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import centrality
from mnc.core.arrays import adjacency
from mnc.core.graphs import as_graph, node_index
from mnc.core.seeds import seeded
from mnc.course.checking import (
    Wrong,
    as_number,
    as_numbers,
    call,
    open_question,
    problem,
    require,
    require_close,
)
from mnc.course.problems.airport_tables import six_measures, within_state
from mnc.datasets import load

SIX = ["degree", "pagerank", "authority", "hub", "betweenness", "harmonic"]
ROUNDING = 0.00051  # Three decimals are enough.


def _frame(answer: Any, columns: list[str]) -> pd.DataFrame:
    """Read a table with these columns. The book's own heading for betweenness is fine too."""
    require(isinstance(answer, pd.DataFrame | Mapping), "Give a DataFrame.")
    frame = pd.DataFrame(answer).rename(columns={"between": "betweenness"})
    missing = [column for column in columns if column not in frame]
    require(not missing, f"These columns are missing: {', '.join(missing)}.")
    return frame[columns]


def _close(given: Any, right: Any) -> bool:
    return np.allclose(np.asarray(given, dtype=float), right, rtol=0, atol=ROUNDING)


def _code(answer: Any) -> str:
    require(isinstance(answer, str), "Give the code as text, not a position.")
    return answer.strip().upper()


def _require_top_five(answer: Any, g: ig.Graph, slips: Mapping[str, ig.Graph]) -> None:
    """`slips` maps feedback to the graph that a slip leaves."""
    given, right = _frame(answer, SIX), six_measures(g).nlargest(5, "degree")
    require(
        len(given) == 5 and set(given.index) == set(right.index),
        "The index must hold the codes of the top five by passengers, in plus out.",
    )
    given = given.loc[right.index]
    wrong = [measure for measure in SIX if not _close(given[measure], right[measure])]
    if not wrong:
        return
    for feedback, other in slips.items():
        slipped = six_measures(other).loc[right.index, wrong]
        require(not _close(given[wrong], slipped), feedback)
    doubled = "betweenness" in wrong and _close(given["betweenness"], 2 * right["betweenness"])
    require(not doubled, "Betweenness is doubled, as in the printed table. Use the formula.")
    require(wrong != ["harmonic"], "Harmonic centrality counts hops and ignores directions here.")
    raise Wrong(f"Look again at: {', '.join(wrong)}.")


@problem("3.1")
def _new_york(answer: Any) -> None:
    airports = load("airports")
    whole = within_state(airports, "NY")
    g = whole.induced_subgraph(whole.vs.select(_degree_gt=0))
    slips = {
        "Isolated airports are still in the graph, which changes n.": whole,
        "The loops are still in the graph.": airports.induced_subgraph(g.vs["name"]),
    }
    _require_top_five(answer, g, slips)


@problem("3.2a")
def _mean_by_degree(function: Any) -> None:
    measures = [*SIX[:5], "closeness"]
    g = ig.Graph.Famous("Zachary") + ig.Graph.Star(3) + 1
    right = centrality.table(g, measures).groupby(np.array(g.degree())).mean()
    given = _frame(call(function, g.copy()), measures)
    require(
        set(given.index) | {0} == set(right.index), "Give a row for each degree k, indexed by k."
    )
    right = right.loc[given.index]
    wrong = [measure for measure in measures if not _close(given[measure], right[measure])]
    require(wrong != ["closeness"], "For closeness, a node that is out of reach counts as n away.")
    require(not wrong, f"Look again at the means and scales of: {', '.join(wrong)}.")


open_question("3.2b")


def _removals_needed(g: ig.Graph, order: list[Any]) -> int:
    broken = (
        k for k in range(1, len(order)) if not g.induced_subgraph(order[k:]).is_connected("weak")
    )
    return next(broken, len(order))


@problem("3.3a")
def _removal_function(function: Any) -> None:
    g = ig.Graph.Formula("e->d->c->b->a, f->d, f->e")
    for order, feedback in [
        ("cabdef", "Count the node whose removal breaks the graph. Here it was the first."),
        ("afdbce", "Remove nodes by name, and test for weak connection."),
        ("bacdef", "Stop at the first break, even if the graph is connected again later."),
        ("abcdef", "If the graph never breaks, return the number of nodes."),
    ]:
        require_close(
            call(function, g.copy(), list(order)), _removals_needed(g, list(order)), feedback
        )


@functools.cache
def _removals() -> dict[bool, np.ndarray]:
    """Map whether the lowest scores go first to the counts for the six measures."""
    g = load("airports").connected_components("weak").giant().simplify(combine_edges="sum")
    scores = six_measures(g).sort_index()
    orders = {
        rising: [scores[m].sort_values(ascending=rising, kind="stable").index for m in SIX]
        for rising in (False, True)
    }
    return {
        rising: np.array([_removals_needed(g, list(order)) for order in found])
        for rising, found in orders.items()
    }


@problem("3.3b")
def _removal_counts(highest_first: Any, lowest_first: Any) -> None:
    given = {False: as_numbers(highest_first, SIX), True: as_numbers(lowest_first, SIX)}
    require((given[True] != _removals()[False]).any(), "The two orders are swapped.")
    for rising, right in _removals().items():
        wrong = ", ".join(np.array(SIX)[given[rising] != right])
        require(
            not wrong,
            f"With the {'lowest' if rising else 'highest'} first, look again at: {wrong}. "
            "Mind the weights, the directions and the order of ties.",
        )


@problem("3.4a")
def _timings(answer: Any) -> None:
    runs = _frame(answer, ["n", "mean_degree", "measure", "seconds"])
    runs = runs.replace({"measure": {"between": "betweenness"}})
    sizes = np.unique(runs["n"])
    require(
        len(sizes) >= 3 and sizes[-1] >= 4 * sizes[0], "Use three sizes that span a factor of 4."
    )
    require(runs["mean_degree"].nunique() >= 2, "Vary the mean degree too.")
    densest = runs[runs["mean_degree"] == runs["mean_degree"].max()]
    seconds = densest.pivot_table("seconds", "n", "measure").reindex(index=sizes, columns=SIX)
    require((seconds >= 0).all(axis=None), "Time each of the six measures at every size.")
    # Timings vary too much between machines for more than this.
    first, last = seconds.iloc[0], seconds.iloc[-1]
    require(
        last["betweenness"] > max(2 * first["betweenness"], 2 * last["degree"]),
        "The costliest measure hardly stands out. Time each call alone, on graphs large enough.",
    )


open_question("3.4b")


def _states() -> ig.Graph:
    g = load("airports")
    numbers, codes = pd.factorize(pd.Series(g.vs["state"]))
    g.contract_vertices(numbers.tolist())
    g.vs["name"] = list(codes)
    return g.simplify(combine_edges="sum")


def _passengers(g: ig.Graph) -> dict[tuple[str, str], float]:
    names = node_index(g)
    return {(names[arc.source], names[arc.target]): arc["weight"] for arc in g.es}


@problem("3.5a")
def _state_graph(graph: Any, weakly: Any, strongly: Any) -> None:
    g, right = as_graph(graph), _states()
    require(set(node_index(g)) == set(right.vs["name"]), "Name one node by each state's code.")
    require(g.is_directed(), "Keep the directions.")
    require(g.is_simple(), "Drop the loops, and merge the parallel arcs.")
    require(g.is_weighted(), "The weights are lost. Tell simplify how to combine them.")
    require(_passengers(g) == _passengers(right), "An arc's weight is the sum of its passengers.")
    for answer, mode in [(weakly, "weak"), (strongly, "strong")]:
        require(isinstance(answer, bool | np.bool_), "Answer with True or False.")
        require(answer == right.is_connected(mode), f"Look again at {mode} connection.")


@problem("3.5b")
def _busiest_states(arriving: Any, leaving: Any) -> None:
    scores = centrality.table(_states(), ["in_degree", "out_degree"], weight="weight")
    for answer, measure, verb in [
        (arriving, "in_degree", "receives"),
        (leaving, "out_degree", "sends"),
    ]:
        require(_code(answer) == scores[measure].idxmax(), f"Another state {verb} more passengers.")


@problem("3.5c")
def _busiest_arc(answer: Any) -> None:
    require(not isinstance(answer, str), 'Give a pair of codes, such as ("OR", "WA").')
    origin, destination = map(_code, answer)
    right = pd.Series(_passengers(_states())).idxmax()
    require(origin != destination, "Flights within a state do not count.")
    require((destination, origin) != right, "Count each direction alone, and give (from, to).")
    require((origin, destination) == right, "Another arc carries more passengers.")


@problem("3.5d")
def _state_table(answer: Any, most_between: Any) -> None:
    g = _states()
    _require_top_five(answer, g, {})
    best = six_measures(g)["betweenness"].idxmax()
    require(_code(most_between) == best, "Look for the highest betweenness among all the states.")


@problem("3.6a")
def _three_modes(harmonic: Any, eccentricity: Any) -> None:
    g, modes = load("airports-california"), ["in", "out", "all"]
    for answer, method, name in [
        (harmonic, g.harmonic_centrality, "harmonic centrality"),
        (eccentricity, g.eccentricity, "eccentricity"),
    ]:
        frame = _frame(answer, modes)
        given = [as_numbers(frame[mode], g.vs["name"], f"The {name}") for mode in modes]
        right = [method(mode=mode) for mode in modes]
        require(not _close(given[:2], right[1::-1]), "In and out are swapped.")
        require(_close(given, right), f"That is not igraph's {name}, in hops, under each mode.")


@problem("3.6b")
def _unreachable_airport(answer: Any) -> None:
    g = load("airports-california")
    best = g.vs[int(np.argmin(g.eccentricity(mode="in")))]["name"]
    require(_code(answer) == best, "A low eccentricity reads as good. Who has the lowest of all?")


def _exact_outbreaks(g: ig.Graph, alpha: float) -> tuple[float, float]:
    """Return the mean and spread of a run, from the Markov chain on the sets of infected nodes."""
    sets = np.array(list(itertools.product([0, 1], repeat=g.vcount())))[1:]
    catching = (1 - (1 - alpha) ** (sets @ adjacency(g)))[:, None]
    moves = np.where(sets, catching, 1 - catching).prod(axis=2)
    size, staying = sets.sum(axis=1), np.eye(len(sets)) - moves
    mean = np.linalg.solve(staying, size)
    square = np.linalg.solve(staying, 2 * size * mean - size**2)
    start = mean[size == 1].mean()
    return start, np.sqrt(square[size == 1].mean() - start**2)


@problem("3.7a")
def _simulation(function: Any) -> None:
    runs = 5000
    acyclic, complete = ig.Graph.Full_Citation(6, directed=True), ig.Graph.Full(4, directed=True)
    for g, alpha in [(acyclic, 0.8), (complete, 0.3)]:
        # Directed and named, like the airports that the function was written for.
        g.vs["name"] = list("ABCDEF"[: g.vcount()])
        with seeded(1):
            answer = as_number(call(function, g.copy(), alpha, runs, 1))
        mean, spread = _exact_outbreaks(g, alpha)
        slips = {
            "Count the first outbreak too.": mean - 1,
            "An airport that is infected twice in a round counts once.": centrality.pandemic(
                g, alpha=alpha
            ),
        }
        feedback = "Follow the arcs forwards, and let an airport be infected again in later rounds."
        require_close(answer, mean, feedback, tolerance=5 * spread / runs**0.5, slips=slips)


@functools.cache
def _california_outbreaks(runs: int = 200_000) -> tuple[float, float]:
    """Simulate the process, and return the mean and spread of a run."""
    rng, matrix = np.random.default_rng(0), adjacency(load("airports-california"))
    alive, totals = np.arange(runs), np.zeros(runs)
    infected = np.eye(matrix.shape[0], dtype=bool)[alive % matrix.shape[0]]
    while len(alive):
        totals[alive] += infected.sum(axis=1)
        infected = rng.random(infected.shape) >= 0.9 ** (infected @ matrix)
        alive, infected = alive[infected.any(axis=1)], infected[infected.any(axis=1)]
    return totals.mean(), totals.std()


@problem("3.7b")
def _california_simulated(answer: Any) -> None:
    mean, spread = _california_outbreaks()
    formula = centrality.pandemic(load("airports-california"))
    slips = {"That is P(G), which counts double infections.": formula}
    feedback = "Run your simulation at α = 0.1, at least 20,000 times."
    require_close(answer, mean, feedback, tolerance=5 * spread / 20_000**0.5, slips=slips)
