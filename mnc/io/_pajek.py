"""Reads Pajek's networks and projects.

igraph stops at a blank line, gives every section the direction of the last, fills a short matrix
with zeros and refuses the attributes that networkx writes. So it gets one tidy section at a time.
"""

import re

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array
from mnc.io._draft import Draft, numbered
from mnc.io._igraph_parsers import parse, restored
from mnc.io._table import Origin

SECTION = re.compile(r"(?m)^[ \t]*\*(\w+)(.*)\n")
NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
# What counts in the lines of each section. Drawing options may follow, as in "c Blue".
OPTIONS = r"(?:[ \t]+(?:[A-Za-z_\"]\S*[ \t]+\S|\[).*)?"
LINES = {
    "vertices": rf'(\d+(?:[ \t]+(?:"[^"\n]*"|[^\s"]\S*)(?:[ \t]+{NUMBER}){{0,3}})?)(?:[ \t].*)?',
    "edges": rf"(\d+[ \t]+\d+(?:[ \t]+{NUMBER})?){OPTIONS}",
    "list": r"(\d[\d \t]*)",
    "matrix": rf"({NUMBER}(?:[ \t]+{NUMBER})*+)",
}
EXPECTED = {
    "vertices": "a node's number and its label in quotes",
    "edges": "the numbers of two nodes and perhaps a weight",
    "list": "the numbers of nodes",
    "matrix": "numbers",
}
EDGE_SECTIONS = {"arcs": "edges", "edges": "edges", "arcslist": "list", "edgeslist": "list"}
EDGE_SECTIONS |= {"matrix": "matrix"}
PROJECT_SECTIONS = {"network", "partition", "vector", "permutation", "cluster", "hierarchy"}


def from_pajek(origin: Origin, text: str) -> Draft:
    """Return the first network of a Pajek file."""
    text = text.removesuffix("\n") + "\n"
    marks = list(SECTION.finditer(text))
    stops = [mark.start() for mark in marks[1:]] + [len(text)]
    draft, parts, opening, line, counted = None, [], "", 0, 0
    for mark, stop in zip(marks, stops, strict=False):
        line, counted = line + text.count("\n", counted, mark.end()), mark.end()
        kind, body = mark[1].lower(), text[mark.end() : stop]
        if draft is None and kind == "vertices":
            opening = f"*Vertices{mark[2]}\n"
            draft = _nodes(origin, opening, body, line)
        elif draft and kind in EDGE_SECTIONS:
            parts.append(_edges(origin, opening, mark, body, line))
        elif draft and kind in PROJECT_SECTIONS:
            origin.said.append(f"Left out the rest of the project, from line {line}.")
            break
        elif draft:
            raise origin.error(line, f"*{mark[1]} starts no list of edges. Write *Edges or *Arcs.")
    if draft is None or not parts:
        raise origin.error(
            text.count("\n"),
            "it ends with no *Edges or *Arcs. Check that it was saved whole, and is a network.",
        )
    edges = pd.concat(parts)
    draft.edges = edges[["tail", "head"]].to_numpy(np.int64)
    draft.directed = edges["one_way"].to_numpy(bool) if len(edges) else kind.startswith("arcs")
    for title in filter(edges.__contains__, ("weight", "relation")):
        draft.edge_columns[title] = edges[title].astype(object).where(edges[title].notna(), None)
    return draft


def _tidy(origin: Origin, form: str, body: str, line: int, count: int) -> str:
    """Keep what counts of each line below a heading, or name the line that is wrong."""
    pattern, kept = re.compile(LINES[form]), []
    ends = {"vertices": 1, "edges": 2, "matrix": 0}.get(form)
    for number, row in enumerate(map(str.strip, body.split("\n")), line + 1):
        if not row or row[0] == "%":
            continue
        if not (found := pattern.fullmatch(row)):
            raise origin.error(number, f"expected {EXPECTED[form]}, not {row[:60]!r}. Correct it.")
        for node in found[1].split()[:ends]:
            if len(node) > 20 or not 1 <= int(node) <= count:
                problem = f"nodes count from 1 to {count:,}, so {node[:20]} is none"
                raise origin.error(number, f"{problem}. Correct it, or the count after *Vertices.")
        kept.append(found[1] + "\n")
    # igraph takes .5 for a word.
    return "".join(kept) if form == "vertices" else re.sub(r"(?<!\d)\.", "0.", "".join(kept))


def _nodes(origin: Origin, opening: str, body: str, line: int) -> Draft:
    count = re.match(r"\S+\s+(\d{1,20})", opening)
    if count is None:
        raise origin.error(line, "*Vertices lacks the number of nodes. Add it.")
    ids = numbered(origin, int(count[1]), start=1)
    body = _tidy(origin, "vertices", body, line, len(ids))
    g = parse(origin, ig.Graph.Read_Pajek, opening + body, line - 1)
    columns = {title: restored(g.vs[title]) for title in g.vs.attributes()}
    if labels := columns.pop("name", None):
        columns["label"] = [label or own for label, own in zip(labels, ids, strict=True)]
    return Draft(origin, ids, np.empty((0, 2), np.int64), node_columns=columns)


def _edges(origin: Origin, opening: str, mark: re.Match[str], body: str, line: int) -> pd.DataFrame:
    kind, (count, *first_mode) = mark[1].lower(), map(int, re.findall(r"\d+", opening))
    body = _tidy(origin, EDGE_SECTIONS[kind], body, line, count)
    size = first_mode[0] * (count - first_mode[0]) if first_mode else count**2
    if kind == "matrix" and len(body.split()) != size:
        raise origin.error(line, f"the matrix needs {size:,} entries. Check that it is whole.")
    g = parse(origin, ig.Graph.Read_Pajek, f"{opening}*{kind}\n{body}", line - 2)
    edges = pd.DataFrame(edge_array(g), np.full(g.ecount(), line), ["tail", "head"])
    edges["one_way"] = g.is_directed()
    if g.is_weighted() and not (kind == "matrix" and set(g.es["weight"]) <= {1}):
        edges["weight"] = g.es["weight"]
    if relation := re.match(r'\s*:\s*(\d+)\s*(?:"(.*)")?', mark[2]):
        edges["relation"] = relation[2] or relation[1]
    if kind == "matrix" and g.is_directed() and g.ecount():
        entries = g.get_adjacency_sparse("weight")
        if (entries != entries.T).nnz == 0:
            return edges[edges["tail"] <= edges["head"]].assign(one_way=False)
    return edges
