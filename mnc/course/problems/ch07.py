"""Checks for the problems of chapter 7."""

import functools
import math
from typing import Any

import numpy as np
import pandas as pd

from mnc import communities, hypergraphs, models
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph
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
from mnc.datasets import load

ROUNDING = 0.00051  # Three decimals are enough.
MEAN_DEGREES = [0.25, 0.75, 1, 1.5, 2, 3]
SCHOOLS = {"contacts-primary": "the primary school", "contacts-high-school": "the high school"}


def _require_values(answer: Any, right: pd.Series, advice: str, tolerance: Any = ROUNDING) -> None:
    errors = (as_numbers(answer, right.index.tolist()) - right).abs()
    wrong = right.index[errors > tolerance]
    require(wrong.empty, f"Look again at {', '.join(map(str, wrong[:3]))}. {advice}")


def _require_characters(answer: Any, right: set[str], advice: str) -> None:
    require(not isinstance(answer, str), "Give a set of names.")
    # A list of components is as good as their union.
    names = {v for item in answer for v in ([item] if np.isscalar(item) else item)}
    require(names <= set(load("got").nodes), "Give the characters' names, as in got.nodes.")
    require(right <= names, f"Some characters are missing. {advice}")
    require(names <= right, f"There are too many characters. {advice}")


def _giant_share(c: Any) -> Any:
    # Doubling both sides of (7.3) gives the equation of G(n, p) with mean degree 2c.
    return 1 - np.sqrt(1 - models.giant_share(2 * np.asarray(c)))


@problem("7.1a")
def _predicted_giant(function: Any) -> None:
    for c in [1, 2.5, 0.6]:
        slips = {
            "You found the root x = c. The other one lies below 1/2.": 0,
            "Take the root: the exponent is 1/(k − 1).": models.giant_share(2 * c),
        }
        feedback = f"The share is off at c = {c}. Check (7.3) with k = 3."
        require_close(call(function, c), _giant_share(c), feedback, tolerance=ROUNDING, slips=slips)
    for c in [0.2, 0.5]:
        require_close(call(function, c), 0, "Up to c = 1/2 there is no giant.", tolerance=ROUNDING)


@problem("7.1b")
def _simulated_giant(answer: Any) -> None:
    shares, theory = as_numbers(answer, MEAN_DEGREES), _giant_share(MEAN_DEGREES)
    require(shares.max() <= 1, "Divide the size of the component by n.")
    require(shares[0] > 0, "Even at c = 0.25 the largest component has some nodes. Simulate it.")
    # One run varies by about 0.02 at c = 0.75, and less elsewhere.
    advice = "Use n = 10,000, p = c / math.comb(n - 1, 2) and at least ten runs."
    _require_values(shares, pd.Series(theory, MEAN_DEGREES).rename("c = {}".format), advice, 0.03)


@problem("7.2a")
def _correlations(answer: Any) -> None:
    got = load("got")
    methods = ["pearson", "spearman", "kendall"]
    require((as_numbers(answer, methods) < 0.9999).any(), "Strength must use the weights.")
    right = pd.Series({m: got.degree().corr(got.strength(), method=m) for m in methods})
    _require_values(answer, right, "Use one point per character.")


@problem("7.2b")
def _slope(answer: Any) -> None:
    got = load("got")
    x, y = got.degree(), got.strength()
    slips = {
        "That predicts degree from strength. Swap the two.": np.polyfit(y, x, 1)[0],
        "That line is forced through the origin. Allow an intercept.": x @ y / (x @ x),
    }
    right = np.polyfit(x, y, 1)[0]
    feedback = "Fit a line by least squares, and give its slope to at least one decimal."
    require_close(answer, right, feedback, tolerance=0.051, slips=slips)


def _require_counts(answer: Any, h: Hypergraph, things: str) -> None:
    right = hypergraphs.s_profile(h)["components"].rename("s = {}".format)
    advice = f"Go from s = 1 until all {things} are alone, and count a lone one as a component."
    if isinstance(answer, pd.DataFrame):
        require(answer.shape[1] == 1, "Give only the column that counts the components.")
        answer = answer.iloc[:, 0]
    require(len(answer) >= len(right), f"You stop too early. {advice}")
    counts = pd.Series(answer).sort_index().to_numpy()[: len(right)]
    _require_values(counts, right, advice)


def _in_company(h: Hypergraph, s: int) -> pd.Index:
    """List the nodes whose s-component has another."""
    parts = hypergraphs.s_components(h, s=s)
    return parts.index[parts.duplicated(keep=False)]


def _require_last_s(answer: Any, h: Hypergraph) -> int:
    last = len(hypergraphs.s_profile(h)) - 1
    slips = {"At that s every component is already trivial.": last + 1}
    require_close(answer, last, "Find the last s with a component of size 2 or more.", slips=slips)
    return last


@problem("7.3a")
def _node_components(answer: Any) -> None:
    _require_counts(answer, load("got"), "characters")


@functools.cache
def _best_s(weighted: bool) -> list[int]:
    h = load("got") if weighted else load("got").unweighted()
    scores = pd.Series(
        {
            s: hypergraphs.modularity(h, hypergraphs.s_components(h, s=s), tau=math.inf)
            for s in hypergraphs.s_profile(h).index
        }
    )
    return scores.index[scores > scores.max() - 1e-12].tolist()


@problem("7.3b")
def _most_modular_s(answer: Any) -> None:
    s = as_number(answer)
    if s not in _best_s(False):
        require(s not in _best_s(True), "That is with the weights. Use got.unweighted().")
        raise Wrong("Another s scores more. Use the strict modularity, tau=math.inf.")


@problem("7.3c")
def _last_pair(s: Any, characters: Any) -> None:
    got = load("got")
    right = set(_in_company(got, _require_last_s(s, got)))
    _require_characters(characters, right, "Keep the components with two or more nodes.")


@problem("7.3d")
def _fifty(characters: Any) -> None:
    advice = "Two characters are linked if they share at least 50 hyperedges."
    _require_characters(characters, set(_in_company(load("got"), 50)), advice)


@problem("7.4a")
def _edge_components(answer: Any) -> None:
    _require_counts(answer, load("got").dual(), "hyperedges")


@problem("7.4b")
def _last_scenes(s: Any, in_all: Any, in_any: Any) -> None:
    got = load("got")
    scenes = [set(got.edges[e]) for e in _in_company(got.dual(), _require_last_s(s, got.dual()))]
    _require_characters(in_all, set.intersection(*scenes), "First intersect the hyperedges.")
    _require_characters(in_any, set.union(*scenes), "The second set is their union.")


@problem("7.5a")
def _diameters(answer: Any) -> str:
    given = pd.Series(answer).tolist()
    require(len(given) == 3, "Give three values, for s = 1, 2 and 3.")
    for s, value in enumerate(given, 1):
        g = hypergraphs.s_graph(load("got"), s=s)
        if g.is_connected():
            require_close(value, g.diameter(), f"Look again at s = {s}. Count steps between nodes.")
        else:
            advice = f"At s = {s}, can every character reach every other? igraph does not ask."
            require(as_number(value) == math.inf, advice)
    return "Who is it that drops out?"


@problem("7.5b")
def _sampled_distances(pairs: Any, with_one: Any, with_two: Any) -> None:
    got, pairs = load("got"), [tuple(pair) for pair in pairs]
    require(len(pairs) == 200, "Give 200 pairs.")
    require({v for pair in pairs for v in pair} <= set(got.nodes), "Give pairs of names.")
    require(all(u != v for u, v in pairs), "A pair has two different characters.")
    require(len(set(map(frozenset, pairs))) > 180, "Many pairs repeat. Draw each one afresh.")
    for s, answer in [(1, with_one), (2, with_two)]:
        g = hypergraphs.s_graph(got, s=s)
        right = [g.distances(u, v)[0][0] for u, v in pairs]
        require(np.ravel(answer).tolist() == right, f"Some of the distances for s = {s} are off.")


@problem("7.6a")
def _simpliciality(primary: Any, high_school: Any) -> None:
    for answer, (name, title) in zip([primary, high_school], SCHOOLS.items(), strict=True):
        advice = f"That is for {title}. Mind what each measure leaves out."
        _require_values(answer, hypergraphs.simpliciality(load(name)), advice)


@functools.cache
def _ratio(name: str) -> hypergraphs.SimplicialRatio:
    return hypergraphs.simplicial_ratio(load(name), samples=100, seed=0)


@problem("7.6b")
def _simplicial_ratios(primary: Any, high_school: Any) -> None:
    for answer, (name, title) in zip([primary, high_school], SCHOOLS.items(), strict=True):
        right = _ratio(name)
        slips = {"That is the number of pairs. Divide it by its mean in the model.": right.pairs}
        feedback = f"The ratio for {title} is off. Let the samples repeat hyperedges."
        # Four standard errors of ten samples, which are √10 times those of our hundred.
        require_close(answer, right.ratio, feedback, tolerance=14 * right.error, slips=slips)


open_question("7.6c")


@problem("7.7a")
def _degree_and_size(primary: Any, high_school: Any) -> None:
    for answer, (name, title) in zip([primary, high_school], SCHOOLS.items(), strict=True):
        right = hypergraphs.degree_size_correlation(load(name))
        feedback = f"That is off for {title}. Use one point for each node of each hyperedge."
        require_close(answer, right, feedback, tolerance=ROUNDING)


@problem("7.7b")
def _median_degrees(primary: Any, high_school: Any) -> None:
    for answer, (name, title) in zip([primary, high_school], SCHOOLS.items(), strict=True):
        h = load(name)
        degrees = pd.Series(h.degree().to_numpy()[h.members])
        advice = f"Those are sizes in {title}. A node counts once for each hyperedge of the size."
        _require_values(answer, degrees.groupby(h.sizes.repeat(h.sizes)).median(), advice)


def _require_clustering(partition: Any, count: Any, score: Any) -> None:
    h = load("contacts-high-school")
    g = hypergraphs.two_section(h)
    try:
        parts = communities.match(g, partition, "community")
    except InputError as error:
        raise Wrong(str(error)) from None
    scores = communities.compare(g, parts, "community")
    # Both algorithms reach about 0.63, and the classes themselves a little less.
    by_class = hypergraphs.modularity(h, "community")
    require(scores["ami"] < 0.9999, "Those are the classes themselves. Run the algorithm.")
    good = hypergraphs.modularity(h, parts) > by_class - 0.02 and scores["ami"] > 0.9
    require(good, "This partition is poor. Use modularity, and the weights of the 2-section.")
    require_close(count, parts.nunique(), "Count the parts of the partition that you gave.")
    slips = {"That is the NMI, which is not adjusted for chance.": scores["nmi"]}
    feedback = "Compute the AMI between your partition and the classes."
    require_close(score, scores["ami"], feedback, tolerance=ROUNDING, slips=slips)


problem("7.8a")(_require_clustering)
problem("7.8b")(_require_clustering)
open_question("7.8c")
