"""Whether edges join nodes that are alike in an attribute."""

import math
from dataclasses import dataclass
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, in_node_order
from mnc.core.notices import notice, plural
from mnc.core.preparation import prepare
from mnc.core.small_parts import subgraph
from mnc.core.two_mode import sides_of
from mnc.correlations.attributes import coefficient, known_values, looks_numeric

MAX_CATEGORIES = 5000
# A numeric attribute with more values than this is cut into ranges for the mixing matrix.
MAX_LISTED, RANGES = 10, 5


@dataclass(frozen=True, repr=False, eq=False)
class Homophily:
    """What `homophily` measured.

    Attributes
    ----------
    coefficient
        Newman's assortativity: 1 if edges join only equals, near 0 if they ignore the attribute,
        and negative if they join opposites. NaN if the edges' ends all have one value.
    mixing
        The share of edges that lead from the row's value to the column's; it adds up to 1. An
        undirected edge counts half each way. More than ten numbers are grouped in five ranges.
    numeric
        Whether the values were taken as quantities, and not as categories.

    Examples
    --------
    >>> mnc.correlations.homophily(ig.Graph.Ring(4), list("abab"))
    Homophily(coefficient = -1.000, by 2 categories)
    """

    coefficient: float
    mixing: pd.DataFrame
    numeric: bool

    def __float__(self) -> float:
        return float(self.coefficient)

    def __repr__(self) -> str:
        kind = "a quantity" if self.numeric else f"{len(self.mixing):,} categories"
        return f"Homophily(coefficient = {self.coefficient:z.3f}, by {kind})"


def homophily(graph: GraphLike, attribute: Any, *, numeric: bool | None = None) -> Homophily:
    """Measure how far edges join nodes that are alike: section 4.2, for any attribute.

    For categories it is the share of edges within one, rescaled so that chance gives 0 (Newman,
    2003). For quantities it is the correlation between an edge's two ends. Arcs are followed, and
    weights play no part. Loops, repeats and nodes without a value are left out, with a notice.
    For a p-value, use `mnc.null_test` as in the last example.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    attribute
        A node attribute's name, or a value for each node.
    numeric
        Whether the values are quantities. By default numbers are, except whole numbers that look
        like codes: they count up from 0 or 1 (or −1) with no gap, and repeat. A notice says how
        whole numbers were taken. Many different numbers with a few words among them are an error
        until you choose.

    Examples
    --------
    >>> found = mnc.correlations.homophily(ig.Graph.Formula("a-b-c-d"), ["x", "x", "y", "y"])
    >>> round(found.coefficient, 3), found.mixing.round(2).to_numpy().tolist()
    (0.333, [[0.33, 0.17], [0.17, 0.33]])
    >>> g = mnc.datasets.load("karate")
    >>> def alike(h):
    ...     return mnc.correlations.homophily(h, "community")
    >>> mnc.null_test(g, alike, attribute="community", seed=1).p_value
    0.01
    """
    g = prepare(graph, directed=True).g
    nodes, values = known_values(in_node_order(g, attribute, "attribute"))
    if len(nodes) < g.vcount():
        notice(f"Left out {plural(g.vcount() - len(nodes), 'node')} with no value.")
    if numeric is None:
        _question_text(values)
        numeric = looks_numeric(values)
        if values.dtype.kind in "iuf" and values.nunique() > 2 and (values % 1 == 0).all():
            kind = "quantities" if numeric else "categories"
            notice(
                f"Took the whole numbers as {kind}. If they are not, pass numeric={not numeric}."
            )
    if numeric and not (values.dtype.kind in "biuf" and np.isfinite(values).all()):
        raise InputError(
            "A numeric attribute must hold finite numbers. Convert or remove the rest."
        )
    ranged = numeric and values.nunique() > MAX_LISTED
    groups = pd.qcut(values, RANGES, duplicates="drop") if ranged else values
    codes, labels = pd.factorize(groups, sort=True)
    if len(labels) > MAX_CATEGORIES:
        raise InputError(
            f"The attribute has {len(labels):,} categories, and the limit is {MAX_CATEGORIES:,}. "
            "Group them, or pass numeric=True if they are quantities."
        )
    part = subgraph(g, nodes)
    r = coefficient(part, values.to_numpy(float) if numeric else codes, numeric=numeric)
    if math.isnan(r):
        why = "the values do not vary" if part.ecount() else "no edge has a value at both ends"
        remedy = "" if sides_of(g) is None else " Measure it on mnc.structure.one_mode(g)."
        notice(f"Homophily is not defined, since {why}.{remedy}")
    return Homophily(r, _mixing(part, codes, pd.Index(list(labels), tupleize_cols=False)), numeric)


def _question_text(values: pd.Series) -> None:
    """Point out slips of typing that would make categories of their own."""
    if values.dtype.kind != "O":
        return
    texts = pd.Series(values.unique()).astype(str)
    is_number = pd.to_numeric(texts.str.replace(",", "."), errors="coerce").notna()
    if is_number.sum() > MAX_LISTED and 0.5 < is_number.mean() < 1:
        raise InputError(
            f"The attribute holds numbers, but also {texts[~is_number].iloc[0]!r}. If they are "
            "quantities, empty such cells in your table. If they are categories, pass "
            "numeric=False."
        )
    plain = texts.str.strip().str.casefold()
    if plain.duplicated().any():
        first, second = texts[plain == plain[plain.duplicated()].iloc[0]].iloc[:2]
        notice(f"Spelling matters: {first!r} and {second!r} are different categories.")


def _mixing(g: ig.Graph, codes: np.ndarray, labels: pd.Index) -> pd.DataFrame:
    k = len(labels)
    counts = np.bincount(codes[edge_array(g)] @ [k, 1], minlength=k * k).reshape(k, k)
    counts = counts if g.is_directed() else counts + counts.T
    shares = counts / (counts.sum() or math.nan)
    return pd.DataFrame(shares, labels.rename("from"), labels.rename("to"))
