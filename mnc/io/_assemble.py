"""Makes the graph from a draft: direction, repeats, loops and the notice, for every format."""

from typing import Any

import igraph as ig
import numpy as np

from mnc.core.arrays import from_edges
from mnc.core.notices import notice, plural
from mnc.io._draft import Draft
from mnc.io._edge_values import edge_attributes
from mnc.io._naming import mention_lookalikes

Attributes = dict[str, np.ndarray]


def assemble(
    draft: Draft, directed: bool | None, *, weight: Any, repeats: str, decimal: str | None
) -> ig.Graph:
    """Build the graph, and say in one line what was found and done."""
    said, edges = draft.origin.said, draft.edges.astype(np.int64, copy=False)
    attributes, added = edge_attributes(draft, weight, decimal)
    mention_lookalikes(draft.names, said)
    one_way = np.asarray(draft.directed)
    if directed is None:
        directed = bool(one_way.any())
    if directed and one_way.any() and not one_way.all():
        edges, attributes = _with_reverses(edges, attributes, ~one_way, said)
    if repeats == "merge":
        edges, attributes = _merge_repeats(edges, attributes, added, directed, said)
    g = from_edges(len(draft.names), edges, directed=directed)
    for title, value in draft.attributes.items():
        g[title] = value
    g.vs["name"] = draft.names.tolist()
    for sequence, columns in [(g.vs, draft.node_columns), (g.es, attributes)]:
        for title, values in columns.items():
            sequence[title] = values.tolist() if isinstance(values, np.ndarray) else values
    if loops := int((edges[:, 0] == edges[:, 1]).sum()):
        said.append(f"Kept {plural(loops, 'loop')}.")
    kind = "directed edge" if directed else "undirected edge"
    size = f"{plural(g.vcount(), 'node')}, {plural(g.ecount(), kind)}."
    notice(" ".join([f"{draft.origin.name}: {size}", *said]))
    return g


def _with_reverses(
    edges: np.ndarray, attributes: Attributes, two_way: np.ndarray, said: list[str]
) -> tuple[np.ndarray, Attributes]:
    said.append(
        f"It mixes both kinds of edge: each of the {two_way.sum():,} undirected ones became two "
        "arcs (else pass directed=False)."
    )
    back = two_way & (edges[:, 0] != edges[:, 1])
    doubled = {title: np.r_[values, values[back]] for title, values in attributes.items()}
    return np.r_[edges, edges[back, ::-1]], doubled


def _merge_repeats(
    edges: np.ndarray, attributes: Attributes, added: list[str], directed: bool, said: list[str]
) -> tuple[np.ndarray, Attributes]:
    """Make one edge of the rows that have the same ends."""
    tails, heads = edges.T
    arcs = tails << 32 | heads
    pairs = arcs if directed else np.minimum(arcs, heads << 32 | tails)
    # Sorting is several times as fast as hashing here.
    order = np.argsort(pairs)
    starts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    if len(starts) == len(edges):
        return edges, attributes
    rows = np.zeros(len(edges), np.int64)
    leaders = np.minimum.reduceat(order, starts)
    rows[leaders] = np.diff(starts, append=len(edges))
    first = rows > 0
    merged = {title: values[first] for title, values in attributes.items()}
    arcs_differ = bool(np.diff(np.sort(arcs)).all())
    weights = attributes["weight"][order] if added else np.ones(len(edges))
    mirrored = arcs_differ and (rows[first & (tails != heads)] == 2).all()
    if mirrored and (weights == weights[starts].repeat(rows[leaders])).all():
        said.append("Every edge is listed both ways, and counts once.")
        return edges[first], merged
    if added:
        totals = np.zeros(len(edges))
        totals[leaders] = np.add.reduceat(weights, starts)
        merged |= dict.fromkeys(added, totals[first])
    done = ", adding weights" * bool(added)
    if len(merged) > len(added):
        done += f"{' and' if added else ','} taking other values from the first"
    merged.setdefault("rows", rows[first])
    hint = "directed=True" if arcs_differ else "repeats='keep'"
    repeated = plural(len(edges) - len(starts), "repeated row")
    said.append(f"Merged {repeated}{done} (else pass {hint}).")
    return edges[first], merged
