"""Checks for the problems of chapter 9."""

import functools
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import graph_embeddings as ge
from mnc.core.graphs import as_graph
from mnc.course.checking import (
    as_number,
    as_numbers,
    call,
    open_question,
    problem,
    require,
    require_close,
)
from mnc.course.claims import approx
from mnc.datasets import load

ORDER_MATTERS = "The result changes when the nodes are renumbered."


def _bare(g: ig.Graph, seed: int | None = None) -> ig.Graph:
    """Copy the edges and atoms, but not the label. With a seed, renumber the nodes."""
    atoms = {"atom": g.vs["atom"]} if "atom" in g.vs.attributes() else {}
    copy = ig.Graph(g.vcount(), g.get_edgelist(), vertex_attrs=atoms)
    if seed is None:
        return copy
    return copy.permute_vertices(np.random.default_rng(seed).permutation(g.vcount()).tolist())


@problem("9.1a")
def _twins(first: Any, second: Any) -> None:
    a, b = pair = [as_graph(first), as_graph(second)]
    for g in pair:
        require(g.vcount() == 8, "Each graph must have eight nodes.")
        require(g.is_simple() and not g.is_directed(), "The graphs must be simple and undirected.")
        require(g.is_connected(), "Both graphs must be connected.")
        require(len(set(g.degree())) > 1, "Neither graph may be regular.")
    require(not a.isomorphic(b), "These are one graph, numbered in two ways.")
    words = ge.wl_words(pair, rounds=16)
    for r, column in enumerate(words):
        same = sorted(words.loc[0, column]) == sorted(words.loc[1, column])
        require(same, f"Their words differ in round {r}.")


@problem("9.1b", given=-2)
def _telltale(function: Any, first: Any, second: Any) -> None:
    def value(g: Any, seed: int) -> float:
        return as_number(call(function, _bare(as_graph(g), seed)), "The result")

    values = np.array([[value(g, seed) for seed in range(80)] for g in (first, second)])
    require(np.allclose(values, values[:, :1]), ORDER_MATTERS)
    _twins(first, second)
    require(not np.isclose(*values[:, 0]), "It gives both graphs the same number.")


@problem("9.2")
def _features(function: Any) -> str:
    def row(g: ig.Graph, seed: int | None = None) -> np.ndarray:
        return np.ravel(pd.Series(call(function, _bare(g, seed)))).astype(float)

    # Before the data is needed, so that an unfinished function is told so everywhere.
    row(ig.Graph(6, ig.Graph.Ring(6).get_edgelist(), vertex_attrs={"atom": [3, 3, 3, 3, 1, 2]}))
    graphs = load("nci109")
    rows = [row(g) for g in graphs]
    require(len({len(r) for r in rows}) == 1, "Every molecule must get a list of the same length.")
    require(len(rows[0]) <= 100, "Use at most 100 numbers.")
    require(np.isfinite(rows).all(), "Some values are NaN or infinite. Replace them with a number.")
    for i in range(0, len(graphs), 100):
        require(np.allclose(row(graphs[i], seed=i), rows[i]), ORDER_MATTERS)
    auc = ge.classify(np.array(rows), graphs.labels, seed=321).auc
    require(auc >= 0.82, f"The AUC is {auc:.3f}. Tell the forest more about atoms and rings.")
    return f"The AUC is {approx(auc, 0.82, 1):.3f}."


@functools.cache
def _votes(with_atoms: bool = False) -> pd.DataFrame:
    """Count the labels of each isomorphism class of NCI1."""
    graphs, keys = load("nci1"), []
    for g in graphs:
        h = g.permute_vertices(g.canonical_permutation(color=g.vs["atom"] if with_atoms else None))
        keys.append(str((h.vcount(), sorted(h.get_edgelist()), with_atoms and h.vs["atom"])))
    return graphs.labels.groupby(keys).value_counts().unstack(fill_value=0)


@problem("9.3a")
def _shared_skeletons(answer: Any) -> None:
    sizes, with_atoms = (_votes(atoms).sum(axis=1) for atoms in (False, True))
    slips = {
        "That leaves out the first graph of each family. Count all members.": (sizes - 1).sum(),
        "That is the number of families. Count their members.": (sizes > 1).sum(),
        "That is the number of different skeletons.": len(sizes),
        "Those agree in their atoms too. Leave the atoms out.": with_atoms[with_atoms > 1].sum(),
    }
    feedback = "Is your key equal exactly for isomorphic graphs? Degrees are not enough."
    require_close(answer, sizes[sizes > 1].sum(), feedback, slips=slips)


@problem("9.3b")
def _fewest_mistakes(answer: Any) -> None:
    votes = _votes()
    mixed = votes[votes.min(axis=1) > 0]
    slips = {"In a mixed family, the commoner label is still right.": mixed.sum(axis=None)}
    feedback = "Add up the graphs that have the rarer label of their skeleton."
    require_close(answer, mixed.min(axis=1).sum(), feedback, slips=slips)


@problem("9.4a")
def _clusters(clusters: Any, shares: Any) -> None:
    labels = load("nci109").labels
    clusters = pd.Series(clusters)
    require(len(clusters) == len(labels), f"Give a cluster for each of the {len(labels):,} graphs.")
    groups = labels.groupby(clusters)
    right, sizes = groups.mean(), groups.size()
    require(len(right) == 10 and sizes.sum() == len(labels), "There must be ten clusters.")
    errors = as_numbers(shares, right.index.tolist(), "The table of shares") - right
    require(errors.abs().max() < 0.0051, "The shares are not those of your clusters.")
    purity = np.average(np.maximum(right, 1 - right), weights=sizes)
    require(purity < 0.9, "These clusters follow the labels too well. Make them from the graphs.")
    sizeable = right[sizes >= 50]
    require(
        sizeable.max() - sizeable.min() >= 0.3,
        "Your clusters hardly differ in activity. Are they in the list's order, and made from "
        "standardised columns?",
    )


open_question("9.4b")
