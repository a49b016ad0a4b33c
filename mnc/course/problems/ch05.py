"""Checks for the problems of chapter 5."""

import functools
import itertools
import re
from collections.abc import Mapping
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import communities, models
from mnc.communities.scores import ROLES
from mnc.core.errors import InputError
from mnc.core.partitions import read_partition
from mnc.core.sweeps import sweep
from mnc.course.checking import Wrong, as_numbers, call, open_question, problem, require
from mnc.datasets import load

ROUNDING = 0.00051  # Three decimals are enough.
FAST_METHODS = ["ecg", "leiden", "louvain", "infomap", "label_propagation", "cnm"]
ALL_METHODS = [*FAST_METHODS, "girvan_newman"]
NOISES = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8]
OUR_GRAPHS, THEIR_GRAPHS = 8, 3
RING_LENGTHS = list(range(3, 49, 3))
SCORES = ["z", "participation", "cas", "cdd"]


def _partitions(g: ig.Graph, answer: Any, methods: list[str]) -> dict[str, np.ndarray]:
    """Read a partition per method, and reject those that the method cannot have returned."""
    require(isinstance(answer, Mapping | pd.DataFrame), "Give a dict from method to partition.")
    best, found = communities.modularity(g, communities.detect(g, "leiden", seed=1)), {}
    for method in methods:
        require(method in answer, f"There is no partition for {method!r}.")
        require(
            not isinstance(answer[method], ig.VertexDendrogram | communities.Hierarchy),
            f"The {method} result is a whole dendrogram. Cut it to get a partition.",
        )
        try:
            found[method] = parts = read_partition(g, answer[method], f"The {method} partition")[0]
        except InputError as error:
            raise Wrong(str(error)) from None
        require(
            method != "leiden" or len(set(parts)) < g.vcount(),
            "Leiden left every node alone. igraph's default objective is not modularity.",
        )
        if method == "label_propagation":
            plausible = _follows_the_crowd(g, parts)
        else:
            floor = 0.88 if method in ("leiden", "louvain") else 0.7
            plausible = communities.modularity(g, parts) >= floor * best
        require(plausible, f"The {method} partition is not one that {method} would return.")
    return found


def _follows_the_crowd(g: ig.Graph, parts: np.ndarray) -> bool:
    for own, neighbours in zip(parts, g.get_adjlist(), strict=True):
        labels, counts = np.unique(parts[neighbours], return_counts=True)
        if len(labels) and own not in labels[counts == counts.max()]:
            return False
    return True


def _require_ami(value: float, g: ig.Graph, a: Any, b: Any, what: str) -> None:
    right = communities.compare(g, a, b)
    if abs(value - right["ami"]) > ROUNDING:
        require(abs(value - right["nmi"]) > ROUNDING, f"{what} is NMI. Adjust it for chance.")
        raise Wrong(f"{what} is not the AMI of your partitions, with the mean of the entropies.")


@problem("5.1")
def _karate_contest(partitions: Any, scores: Any) -> None:
    g = load("karate")
    found = _partitions(g, partitions, ALL_METHODS)
    for method in ("cnm", "girvan_newman"):
        right = communities.hierarchy(g, method).modularity.max()
        require(
            np.isclose(communities.modularity(g, found[method]), right),
            f"Cut the {method} dendrogram where modularity is highest.",
        )
    for method, value in zip(ALL_METHODS, as_numbers(scores, ALL_METHODS), strict=True):
        _require_ami(value, g, found[method], "community", f"The score of {method}")


@problem("5.2a")
def _github_agreement(partitions: Any, table: Any) -> None:
    g = load("github-ml")
    found, table = _partitions(g, partitions, FAST_METHODS), pd.DataFrame(table)
    if list(table.columns) == list(range(len(found))):
        table = table.set_axis(FAST_METHODS, axis=0).set_axis(FAST_METHODS, axis=1)
    values = table.loc[FAST_METHODS, FAST_METHODS].to_numpy(dtype=float)
    require(np.allclose(np.diag(values), 1), "A partition agrees perfectly with itself.")
    require(np.allclose(values, values.T, atol=2 * ROUNDING), "AMI is symmetric. Fill both halves.")
    for (i, a), (j, b) in itertools.combinations(enumerate(FAST_METHODS), 2):
        _require_ami(values[i, j], g, found[a], found[b], f"The entry for {a} and {b}")
    copied = (values > 1 - 1e-9).sum() > len(values)
    require(not copied, "Two of your partitions are the same. Run each method itself.")


open_question("5.2b")


def _strength(g: ig.Graph, partition: Any) -> tuple[float, float]:
    scores = communities.node_scores(g, partition).query("external > 0")
    weak = communities.summary(g, partition)["weak"]
    return (scores["internal"] / scores["external"]).mean(), weak.mean()


@functools.cache
def _experiment() -> Any:
    def run(xi: float, seed: int) -> dict[str, float]:
        g = models.abcd(
            1000, min_degree=10, max_degree=50, min_size=50, max_size=100, xi=xi, seed=seed
        )
        found = {method: communities.detect(g, method, seed=seed) for method in ("cnm", "leiden")}
        scores = {name: communities.compare(g, "community", p)["ami"] for name, p in found.items()}
        ratio, weak = _strength(g, found["leiden"])
        return {**scores, "ratio": ratio, "weak": weak}

    return sweep(run, {"xi": NOISES}, repeats=OUR_GRAPHS, seed=5, jobs=1).groupby("xi")


def _off(answer: Any, column: str, slack: float) -> list[float]:
    """Return the noises at which a mean over a few graphs is too far from ours."""
    runs = _experiment()[column]
    allowed = 5 * runs.std() * np.sqrt(1 / OUR_GRAPHS + 1 / THEIR_GRAPHS) + slack
    return list(allowed.index[abs(as_numbers(answer, NOISES) - runs.mean()) > allowed])


@problem("5.3")
def _cnm_curve(answer: Any) -> None:
    require(_off(answer, "leiden", 0.02), "That looks like Leiden's curve. CNM fades earlier.")
    off = _off(answer, "cnm", 0.02)
    require(not off, f"Your mean is off at ξ = {off}. Check the parameters, and the cut.")


@problem("5.4a")
def _strength_function(function: Any) -> None:
    karate, outliers = load("karate"), load("abcd-small-outliers")
    for g, labels in [
        (karate, karate.vs["community"]),
        (karate, communities.detect(karate, "girvan_newman").tolist()),
        (outliers, [label + 1 for label in outliers.vs["community"]]),
    ]:
        answer = call(function, g.copy(), list(labels))
        ratio, weak = as_numbers(answer, ["ratio", "weak"], "The result")
        right_ratio, right_weak = _strength(g, labels)
        require(np.isfinite(ratio), "Leave out the nodes with no external edge.")
        require(
            abs(ratio - right_ratio) <= ROUNDING,
            "Divide node by node, and then average over those that have an external edge.",
        )
        require(
            abs(weak - right_weak) <= ROUNDING,
            "The share of weak communities is off. An internal edge counts at both its ends.",
        )


@problem("5.4b")
def _strength_curves(ratios: Any, weak_shares: Any) -> None:
    off = _off(ratios, "ratio", 0.03)
    require(not off, f"The ratio is off at ξ = {off}. Use Leiden's partition, not the planted one.")
    off = _off(weak_shares, "weak", 0.1)
    require(not off, f"The share of weak communities, from 0 to 1, is off at ξ = {off}.")


@problem("5.5")
def _role_counts(answer: Any) -> None:
    g = models.abcd(1000, min_degree=5, max_degree=50, min_size=75, max_size=150, xi=0.1, seed=1)
    right = communities.node_scores(g, "community")["role"].value_counts(sort=False).to_numpy()
    if isinstance(answer, Mapping | pd.Series):
        unknown = [key for key, _ in answer.items() if key not in ROLES]
        require(not unknown, f"Use the seven names of the problem as keys, not {unknown}.")
        answer = dict.fromkeys(ROLES, 0) | dict(answer.items())
    counts = as_numbers(answer, ROLES)
    require(counts.sum() == g.vcount(), "Every node has exactly one role.")
    require(
        counts[4:].sum() == right[4:].sum(),
        "The number of hubs is off. z compares internal degrees within one community, "
        "by their sample standard deviation.",
    )
    require((counts == right).all(), "The hubs are right. Each range of p includes its lower end.")


def _method(name: Any) -> str:
    """Read a method's name as people type it, such as "Girvan–Newman"."""
    method = re.sub(r"\W+", "_", str(name).strip().lower())
    require(method in ALL_METHODS, f"{name!r} is not one of the methods in ALL.")
    return method


@problem("5.6")
def _running_times(times: Any, slowest: Any, fastest: Any) -> None:
    table = pd.DataFrame(times).sort_index()
    missing = [method for method in ALL_METHODS if method not in table]
    require(not missing, f"Use a row per n and a column per method. Missing: {missing}.")
    table = table[ALL_METHODS].astype(float)
    complete = table.dropna()
    require(
        len(table[FAST_METHODS].dropna()) >= 5 and len(complete) >= 2,
        "Time five sizes or more, and at least two of them for Girvan–Newman.",
    )
    require(not (table <= 0).any(axis=None), "Times are positive. Use a finer clock.")
    growth = complete["girvan_newman"].iloc[-1] / complete["girvan_newman"].iloc[0]
    require(growth > 2, "Your times hardly grow with n. Time the clustering itself.")
    require(
        _method(slowest) == "girvan_newman",
        "Compare the methods at a size that all of them reached.",
    )
    # Close times change places from one machine to the next, so the student's own table decides.
    last = table[FAST_METHODS].dropna().iloc[-1]
    require(
        last.get(_method(fastest)) == last.min(), "Another method is the fastest at your largest n."
    )


def _limit(size: int, resolution: float) -> float:
    """Return the ring length beyond which merging two cliques raises modularity."""
    return resolution * (size * (size - 1) + 2)


@problem("5.7a")
def _ring_counts(fives: Any, sevens: Any) -> None:
    for size, answer in [(5, fives), (7, sevens)]:
        for cliques, count in zip(RING_LENGTHS, as_numbers(answer, RING_LENGTHS), strict=True):
            require(count != cliques * size, "Every node is alone: ask Leiden for modularity.")
            merged = cliques / 3 <= count < cliques
            require(
                merged if cliques > _limit(size, 1) else count == cliques,
                f"Leiden does not find {count:g} communities in {cliques} cliques of {size}.",
            )


@problem("5.7b")
def _first_merging_length(function: Any) -> None:
    for size, resolution in [(3, 1), (5, 1), (7, 1), (7, 5), (4, 1.25)]:
        answer, limit = call(function, size, resolution), _limit(size, resolution)
        require(answer != limit, "At that length merging changes nothing. It must raise q.")
        require(answer % 1 == 0, f"At γ = {resolution} it gives no whole number of cliques.")
        require(
            answer == int(limit) + 1,
            f"It is off for s = {size}, γ = {resolution}. The bridges count in vol and in m.",
        )


def _small_scores() -> pd.DataFrame:
    return communities.node_scores(load("abcd-small"), "community")[SCORES]


@problem("5.8a")
def _scores(answer: Any) -> None:
    right, table = _small_scores(), pd.DataFrame(answer)
    hints = {
        "z": "Use internal degrees, and their sample standard deviation (ddof=1).",
        "participation": "Square the share of edges to each part, the node's own included.",
        "cas": "Take the node's own degree out of its community's volume.",
        "cdd": "Sum over all parts, use whole volumes, and take the root.",
    }
    for name, hint in hints.items():
        require(name in table, f"The column {name!r} is missing.")
        errors = abs(as_numbers(table[name], list(right.index), name) - right[name])
        require(errors.max() <= ROUNDING, f"{name} is off. {hint}")


@problem("5.8b")
def _correlations(answer: Any) -> None:
    table = pd.DataFrame(answer)
    values = (table.loc[SCORES, SCORES] if "cas" in table else table).to_numpy(dtype=float)
    require(values.shape == (4, 4), "Give the 4 × 4 table of correlations.")
    right, ranks = (_small_scores().corr(method) for method in ("pearson", "spearman"))
    require(not np.allclose(values, ranks, atol=0.002), "Those are Spearman's. Use Pearson's.")
    require(np.allclose(values, right, atol=0.002), "Correlate the columns of part (a).")


@problem("5.8c")
def _least_attached(answer: Any) -> None:
    # A Series of scores has the nodes as its index, but one from argsort has them as its values.
    if isinstance(answer, pd.Series) and list(answer.index) == list(range(5)):
        answer = answer.tolist()
    nodes = set(answer.index if isinstance(answer, pd.Series | pd.DataFrame) else answer)
    cas = _small_scores()["cas"]
    require(len(nodes) == 5 and nodes <= set(cas.index), "Give five different nodes.")
    require(
        cas[list(nodes)].max() <= cas.nsmallest(5).max() + 1e-9,
        "Some other node has a smaller cas than one of these.",
    )


open_question("5.8d")
