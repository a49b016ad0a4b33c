"""Makes the graph from a draft: direction, repeats and loops, for every format."""

from itertools import pairwise

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import from_edges
from mnc.core.notices import plural
from mnc.io.draft import Draft
from mnc.io.meaning.values import Attributes, edge_attributes, times_among
from mnc.io.naming import mention_lookalikes
from mnc.io.tables.cells import as_texts, objects


def assemble(draft: Draft) -> ig.Graph:
    """Build the graph, and add what was done to the notice."""
    origin, options, edges = draft.origin, draft.origin.options, draft.edges
    attributes, added = edge_attributes(draft)
    mention_lookalikes(origin, draft.names)
    one_way = np.broadcast_to(False if draft.directed is None else draft.directed, len(edges))
    directed = bool(np.any(draft.directed)) if options.directed is None else options.directed
    drops_zeros = options.zeros == "drop" and added
    rows = np.flatnonzero(attributes["weight"]) if drops_zeros else np.arange(len(edges))
    if directed and one_way.any() and not one_way.all():
        fate = f"each of the {(~one_way).sum():,} undirected ones became two arcs"
        origin.say(f"It mixes both kinds of edge: {fate} (else pass directed=False).")
        back = rows[(~one_way & (edges[:, 0] != edges[:, 1]))[rows]]
        edges, rows = np.r_[edges[rows], edges[back, ::-1]], np.r_[rows, back]
    elif drops_zeros:
        edges = edges[rows]
    attributes = {title: values[rows] for title, values in attributes.items()}
    if options.repeats == "merge":
        edges, attributes = _merge(draft, edges, attributes, added, directed)
    g = from_edges(len(draft.names), edges, directed=directed)
    node_columns = {"name": draft.names} | draft.node_columns
    for holder, columns in [(g, draft.attributes), (g.vs, node_columns), (g.es, attributes)]:
        for title, values in columns.items():
            holder[title] = values.tolist() if isinstance(values, np.ndarray) else values
    if loops := int((edges[:, 0] == edges[:, 1]).sum()):
        origin.say(f"Kept {plural(loops, 'loop')}.")
    return g


def _merge(
    draft: Draft, edges: np.ndarray, attributes: Attributes, added: list[str], directed: bool
) -> tuple[np.ndarray, Attributes]:
    """Make one edge of the rows that have the same ends, and keep every value that differs."""
    origin, (tails, heads) = draft.origin, edges.astype(np.int64, copy=False).T
    arcs = tails << 32 | heads
    pairs = arcs if directed else np.minimum(arcs, heads << 32 | tails)
    others = [title for title in attributes if title not in added]
    times = times_among({title: attributes[title] for title in others})
    # Sorting is several times as fast as hashing here.
    order = np.lexsort([*list(times.values())[:1], pairs]) if others else np.argsort(pairs)
    starts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    if len(starts) == len(edges):
        return edges, attributes
    sizes, first_rows = np.diff(starts, append=len(edges)), np.minimum.reduceat(order, starts)
    grouped = {title: values[order] for title, values in attributes.items()}
    merged = {title: values[starts] for title, values in grouped.items()}
    differing = {}
    for title, values in grouped.items():
        plain = as_texts(values) if values.dtype == object else np.nan_to_num(values, nan=np.inf)
        if count := np.count_nonzero(plain != plain[starts].repeat(sizes)):
            differing[title] = count
    is_one_each_way = not directed and bool(np.diff(np.sort(arcs)).all())
    opposed = [title for title in differing if _are_opposed(grouped[title], starts)]
    if opposed and is_one_each_way and origin.options.directed is None and draft.directed is None:
        line = next(iter(draft.edge_columns.values())).index[0]
        problem = f"some pairs have opposite {opposed[0]!r} each way, so the data look directed."
        apart = {"keep": "an undirected edge on each row"}
        raise origin.error(line, problem, directed={True: "arcs"}, repeats=apart)
    is_mirrored = is_one_each_way and (sizes[(tails != heads)[first_rows]] == 2).all()
    if is_mirrored and "weight" not in differing:
        origin.say("Every edge is listed both ways, and counts once.")
    else:
        merged |= {title: np.add.reduceat(grouped[title], starts) for title in added}
        merged.setdefault("rows", sizes)
        done = plural(len(edges) - len(starts), "repeated row") + ", adding weights" * bool(added)
        hint = "directed=True" if is_one_each_way else "repeats='keep'"
        origin.say(f"Merged {done} (else pass {hint}).")
    if is_one_each_way and 10 * max(differing.values(), default=0) > len(starts):
        origin.say("Many pairs have a different value each way, so the data look directed.")
    for title in [t for t in differing if t in others or t in opposed]:
        listed = grouped[title].tolist()
        groups = [tuple(listed[a:b]) for a, b in pairwise([*starts.tolist(), len(listed)])]
        merged.setdefault(f"{title}_all", objects(groups))
        kept = "sum" if title in added else "earliest row's" if times else "first row's"
        origin.say(f"{title!r} is the {kept}, and '{title}_all' has every row's.")
    places = np.full(len(edges), -1)
    places[first_rows] = np.arange(len(starts))
    kept_rows = np.flatnonzero(places >= 0)
    return edges.take(kept_rows, 0), {t: values[places[kept_rows]] for t, values in merged.items()}


def _are_opposed(values: np.ndarray, starts: np.ndarray) -> bool:
    """Whether some edge has both a positive and a negative value."""
    if values.dtype == object:
        values = pd.to_numeric(pd.Series(as_texts(values)), errors="coerce").to_numpy(float)
    return bool(np.any(np.fmin.reduceat(values, starts)[np.fmax.reduceat(values, starts) > 0] < 0))
