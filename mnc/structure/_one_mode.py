"""The projection of a two-mode graph on one of its sides."""

import json

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import MAX_EDGES, one_of
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, graph_name, node_index
from mnc.core.preparation import prepare
from mnc.core.two_mode import MEMBERSHIPS, SIDES, sides_of


def one_mode(graph: GraphLike, *, side: int = 0, weight: str | None = WEIGHT) -> ig.Graph:
    """Join the nodes of one side of a two-mode graph that share a neighbour (section 7.2).

    Every event becomes a clique of its people, so a projection has triangles and communities even
    if people choose events at random. The result therefore remembers its memberships, and
    `mnc.null_test`, `mnc.geometry.detect` and `mnc.report` shuffle those in place of its edges.
    Direction and repeats are left out first, with a notice. Every node of the side stays.

    Parameters
    ----------
    graph
        A graph whose ``vs["type"]`` (in networkx, ``bipartite``) has two values, with every edge
        between them, as from ``mnc.read_graph(path, two_mode=True)``.
    side
        0 for the nodes whose type is False, or comes first in the alphabet. 1 for the others.
    weight
        Edge attribute holding strengths. It matters only in that an edge of weight 0 is no edge.

    Returns
    -------
    igraph.Graph
        ``es["weight"]`` counts the shared neighbours. The nodes keep their attributes, and
        ``vs["memberships"]`` lists their neighbours as JSON text.

    Examples
    --------
    >>> g = ig.Graph.Formula("Ann:Bo - choir:chess, Cy - chess")
    >>> g.vs["type"] = [name.islower() for name in g.vs["name"]]
    >>> people = mnc.structure.one_mode(g)
    >>> people.vs["name"], people.get_edgelist(), people.es["weight"]
    (['Ann', 'Bo', 'Cy'], [(0, 1), (0, 2), (1, 2)], [2, 1, 1])
    """
    g = prepare(graph, weight=weight).g
    sides = sides_of(g)
    if sides is None:
        raise InputError(
            "This is no two-mode graph: vs['type'] must have two values, with every edge between "
            "them. Read the table with mnc.read_graph(path, two_mode=True), or set g.vs['type'] "
            "to False for one side and True for the other."
        )
    chosen = sides == one_of("side", side, (0, 1))
    nodes, sizes = np.flatnonzero(chosen).tolist(), np.array(g.degree())[~chosen]
    if (most := min(int(sizes @ (sizes - 1)), len(nodes) * (len(nodes) - 1)) // 2) > MAX_EDGES:
        raise InputError(
            f"The projection would have up to {most:,} edges, and the limit is {MAX_EDGES:,}. "
            f"Remove the largest groups first: one has {sizes.max():,} members."
        )
    projection, names = g.bipartite_projection((~chosen).tolist(), which=0), node_index(g)
    for attribute in projection.vs.attributes():
        if attribute in SIDES or all(value is None for value in projection.vs[attribute]):
            del projection.vs[attribute]
    projection.vs["name"] = names[nodes].tolist()
    projection.vs[MEMBERSHIPS] = _listed(g.neighborhood(nodes, mindist=1), names, ~chosen)
    if "name" in g.attributes():
        projection["name"] = f"{graph_name(g)}, projected"
    return projection


def _listed(groups: list[list[int]], names: pd.Index, is_group: np.ndarray) -> list[str]:
    """Write each list of groups as JSON text, with the names in order."""
    quoted = np.empty(len(names), object)
    # One call quotes them all: JSON has no line break inside a name.
    text = json.dumps(
        [*map(str, names[is_group].tolist())], ensure_ascii=False, separators=("\n", "")
    )
    quoted[is_group] = text[1:-1].split("\n")
    name_of = quoted.tolist().__getitem__
    return [f"[{', '.join(sorted(map(name_of, own)))}]" for own in groups]
