"""Reads GML, as Newman's datasets, igraph, networkx, Gephi and yEd write it."""

import re

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array
from mnc.io._columns import objects
from mnc.io._draft import Draft, check_values
from mnc.io._igraph_parsers import parse, restored, unescaped
from mnc.io._table import Origin

TOKEN = re.compile(
    r'^[ \t]*#.*|(?<![\w.-])([A-Za-z_][\w.-]*+)(\s*+)("[^"]*"|\[|[^\s\[\]"]+)|\]', re.M
)
NUMBER = re.compile(r"(?i)[-+]?(\d++\.?\d*+(e[-+]?\d+)?|inf|nan)")
MAX_DEPTH = 100


class _Cleaner:
    """Rewrites ``key value`` pairs for igraph, which takes only numbers as ids and 007 for 7."""

    def __init__(self, origin: Origin, text: str) -> None:
        self.origin, self.text, self.line, self.read_to = origin, text, 1, 0
        self.inside: list[str] = []
        self.ids: dict[str, int] = {}
        self.edge_lines: list[int] = []
        self.keys: set[str] = set()

    def __call__(self, token: re.Match[str]) -> str:
        key, gap, value = token.groups()
        if key is None:
            del self.inside[len(self.inside) - (token[0] == "]") :]
            return token[0].lstrip() if token[0] == "]" else ""
        key = re.sub(r"[.-]", "_", key) if not key.isalnum() else key
        if value == "[":
            self._open(key, token.start())
            return f"{key}{gap} ["
        text = value.strip('"')
        self.keys.add(key)
        if key in ("id", "source", "target") and self.inside[1:] == [
            "node" if key == "id" else "edge"
        ]:
            value = str(self.ids.setdefault(text, len(self.ids)))
        elif key in ("label", "name") or not NUMBER.fullmatch(value):
            value = '"' + text.replace("&", "&amp;") + '"'
        elif key in ("weight", "value") and value.lower().endswith("nan"):
            value = '"NaN"'  # igraph would not tell it from a missing weight.
        return f"{key}{gap} {value}"

    def _open(self, key: str, position: int) -> None:
        self.line += self.text.count("\n", self.read_to, position)
        self.read_to = position
        self.inside.append(key)
        if len(self.inside) > MAX_DEPTH:
            raise self.origin.error(self.line, "brackets are nested too deeply. Close them.")
        if self.inside == ["graph"] and self.ids:
            raise self.origin.error(self.line, "a second graph starts. Save one in each file.")
        if self.inside == ["graph", "edge"]:
            self.edge_lines.append(self.line)


def from_gml(origin: Origin, text: str) -> Draft:
    """Return the graph of a GML file."""
    cleaner = _Cleaner(origin, text)
    cleaned = TOKEN.sub(cleaner, text)
    check_values(origin, len(cleaner.keys) * max(len(cleaner.ids), len(cleaner.edge_lines)))
    g = parse(origin, ig.Graph.Read_GML, cleaned)
    nodes = {title: restored(g.vs[title]) for title in g.vs.attributes()}
    spelt, numbers = list(cleaner.ids), nodes.pop("id", [None] * g.vcount())
    if None in numbers:
        raise origin.error(1, f"node number {numbers.index(None) + 1} has no id. Give it one.")
    names = objects([unescaped(spelt[number]) for number in numbers])
    draft = Draft(origin, names, edge_array(g), g.is_directed(), nodes)
    draft.attributes = {title: restored([g[title]])[0] for title in g.attributes()}
    edges = {title: restored(g.es[title]) for title in g.es.attributes() if title != "id"}
    if own := edges.pop("directed", None):  # as Gephi writes it
        draft.directed = np.array([g.is_directed() if d is None else d == 1 for d in own])
    if own and not g.is_directed():  # igraph sorts the ends of an undirected edge.
        draft.edges = edge_array(parse(origin, ig.Graph.Read_GML, _as_directed(cleaned)))
    for title, values in edges.items():
        draft.edge_columns[title] = pd.Series(objects(values), cleaner.edge_lines, dtype=object)
    return draft


def _as_directed(gml: str) -> str:
    return re.sub(r"\bgraph\s*\[", r"\g<0> directed 1 ", gml, count=1)
