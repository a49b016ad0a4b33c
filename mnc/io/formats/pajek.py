"""Reads Pajek's networks and projects.

igraph stops at a blank line, gives every section the direction of the last, fills a short matrix
with zeros and refuses the attributes that networkx writes.
"""

import re
from typing import Any

import numpy as np

from mnc.io.draft import Draft, Listing, from_matrix, numbered
from mnc.io.formats.gml import unescaped
from mnc.io.origin import Options, Origin
from mnc.io.tables.cells import FLOAT

# What the lines of each section look like. Drawing options may follow, as in "c Blue".
NODE = re.compile(rf'(\d+)(?:\s+("[^"]*"|[^\s"]\S*)((?:\s+{FLOAT}(?!\S)){{0,3}}))?(?:\s.*)?')
EDGE = re.compile(rf"(\d+)\s+(\d+)(?:\s+({FLOAT}))?(?:\s+(?:[A-Za-z_\"]\S*\s+\S|\[).*)?")
LINES = dict.fromkeys(["arcslist", "edgeslist"], re.compile(r"(\d+)([\d\s]*)()"))
LINES |= {"vertices": NODE, "arcs": EDGE, "edges": EDGE}
LINES["matrix"] = re.compile(rf"({FLOAT}(?:\s+{FLOAT})*+)")
PROJECT_SECTIONS = {"network", "partition", "vector", "permutation", "cluster", "hierarchy"}


def read(origin: Origin, text: str) -> Draft:
    """Return the first network of a Pajek file."""
    if len(sections := _sections(origin, text)) < 2:
        raise origin.refusal("has no *Edges or *Arcs. Check that it is a network, and is whole.")
    (_, line, heading, vertices), *sections = sections
    if not (counts := re.match(r"(\d{1,20})(?:\s+(\d{1,20}))?", heading)):
        raise origin.error(line, "*Vertices lacks the number of nodes. Add it.")
    count, first_mode = int(counts[1]), int(counts[2] or 0)
    ids, nothing = numbered(origin, count, start=1), dict[str, Any]()
    listing = Listing(origin, dict.fromkeys(ids, nothing))

    def node(line: int, number: str) -> str:
        if (name := number.lstrip("0")) not in listing.nodes:
            problem = f"nodes count from 1 to {count:,}, so {number[:20]} is none"
            raise origin.error(line, f"{problem}. Correct it, or the count after *Vertices.")
        return name

    for line, number, label, place in vertices:
        values: dict[str, Any] = {"label": unescaped(label.strip('"'))} if label else {}
        position = zip("xyz", map(float, place.split()), strict=False)
        listing.nodes[node(line, number)] = values | dict(position)
    for kind, start, heading, rows in sections:
        relation = re.match(r':\s*(\d+)\s*(?:"(.*)")?', heading)
        shared = {"relation": relation[2] or relation[1]} if relation else {}
        one_way = kind.startswith("arcs")
        if kind == "matrix":
            one_way, rows = _matrix(origin, start, rows, count, first_mode)
        for line, source, targets, weight in rows:
            values = {"weight": float(weight), **shared} if weight else shared
            for target in targets.split():
                listing.add_edge(line, (node(line, source), node(line, target)), values, one_way)
    draft = listing.draft(kind.startswith("arcs"))
    if labels := draft.node_columns.get("label"):
        draft.node_columns["label"] = [label or own for label, own in zip(labels, ids, strict=True)]
    if first_mode:
        draft.node_columns["type"] = np.arange(count) >= first_mode
    return draft


def _sections(origin: Origin, text: str) -> list[tuple[str, int, str, list[Any]]]:
    """Return the kind, line, heading and rows of each section, from *Vertices on."""
    sections: list[tuple[str, int, str, list[Any]]] = []
    for line, row in enumerate(map(str.strip, text.split("\n")), 1):
        if row[:1] == "*" and (mark := re.match(r"\*(\w+)\s*(.*)", row)):
            kind = mark[1].lower()
            if sections and kind in PROJECT_SECTIONS:
                origin.say(f"Left out the rest of the project, from line {line}.")
                break
            if sections and (kind not in LINES or kind == "vertices"):
                raise origin.error(line, f"*{mark[1]} lists no edges. Write *Edges or *Arcs.")
            if sections or kind == "vertices":
                sections.append((kind, line, mark[2], []))
        elif sections and row and row[0] != "%":
            if not (found := LINES[kind].fullmatch(row)):
                raise origin.error(line, f"{row[:60]!r} is no line of *{kind}. Correct it.")
            sections[-1][3].append((line, *found.groups("")))
    return sections


def _matrix(origin: Origin, line: int, rows: Any, count: int, first_mode: int) -> tuple[bool, Any]:
    """Return whether a matrix has arcs, and its entries as rows of edges."""
    height, width = first_mode or count, count - first_mode
    entries = np.array([cell for _, row in rows for cell in row.split()], float)
    if len(entries) != height * width or width < 1:
        raise origin.error(line, f"the matrix needs {height * width:,} entries. Complete it.")
    own = Origin(origin.name, Options(two_mode=first_mode > 0))
    part = from_matrix(own, entries.reshape(height, width))
    weights = part.edge_columns.get("weight", [None] * len(part.edges))
    edges = zip((part.edges + 1).astype(str).tolist(), weights, strict=True)
    return bool(part.directed), [(line, *ends, weight) for ends, weight in edges]
