"""Reads GML, as Newman's datasets, igraph, networkx, Gephi and yEd write it.

igraph's parser takes only numbers as ids, and networkx's refuses repeated edges and bare words.
"""

import html
import re
from typing import Any

from mnc.io.draft import Draft, Listing
from mnc.io.origin import Origin
from mnc.io.tables.cells import FLOAT

# A comment, a closing bracket, a key and its value, or a stray character
TOKEN = re.compile(r'\s*+(?:#.*|(\])|([A-Za-z_][\w.-]*+)\s*+("[^"]*+"|\[|[^\s\[\]"]++)|(\S))')
# Gephi writes an id without quotes, even if it holds spaces. It then has a line to itself.
BARE_NAME = r'(?m)^([ \t]*+(?:id|source|target|label|Creator) )([^\s"\[\]]++ [^\n"\[\]]++)$'
NUMBER = re.compile(rf"(?i){FLOAT}|[-+]?(inf|nan)")
NAMES = ("id", "source", "target", "label", "name")


def read(origin: Origin, text: str) -> Draft:
    """Return the graph of a GML file."""
    if "Gephi" in text[:200] or not re.search(r"(?m)^\s*(source \S+ target|id \S+ label) ", text):
        text = re.sub(BARE_NAME, lambda found: f'{found[1]}"{found[2].strip()}"', text)
    listing, line, counted = Listing(origin), 1, 0
    graphs: list[dict[str, Any]] = []
    blocks: list[tuple[str, int, dict[str, Any]]] = [("", 1, {})]
    for token in TOKEN.finditer(text.rstrip()):
        close, key, value, stray = token.groups()
        if key and value != "[":
            blocks[-1][2][key.replace(".", "_").replace("-", "_")] = _value(key, value)
            continue
        line, counted = line + text.count("\n", counted, token.end()), token.end()
        if stray or (close and len(blocks) == 1):
            raise origin.error(line, "expected a key and its value. Check that the file is whole.")
        if key == "graph" and len(blocks) == 1 and graphs:
            raise origin.error(line, "a second graph starts. Save one in each file.")
        if key:
            blocks.append((key, line, {}))
        elif close:
            kind, start, values = blocks.pop()
            if kind == "graph" and len(blocks) == 1:
                graphs.append(values)
            elif kind in ("node", "edge") and len(blocks) == 2:
                _add(listing, kind, start, values)
    if len(blocks) > 1 or not graphs:
        raise origin.error(line, "the graph's bracket is never closed. Check that it is whole.")
    directed, listing.attributes = graphs[0].pop("directed", 0) == 1, graphs[0]
    # Gephi gives each edge its own direction.
    listing.edges = [(at, own, own.pop("directed", directed) == 1) for at, own, _ in listing.edges]
    for i, name in enumerate(listing.ends):
        if name not in listing.nodes:
            raise origin.error(listing.edges[i // 2][0], f"no node has the id {name!r}. Add one.")
    return listing.draft(directed)


def _add(listing: Listing, kind: str, line: int, values: dict[str, Any]) -> None:
    own = values.pop("id", None)
    if kind == "edge" and values.get("source") and values.get("target"):
        listing.add_edge(line, (values.pop("source"), values.pop("target")), values)
    elif kind == "node" and own and own not in listing.nodes:
        listing.add_node(line, own, values)
    else:
        needs = "an id of its own" if kind == "node" else "a source and a target"
        raise listing.origin.error(line, f"this {kind} needs {needs}. Correct it.")


def _value(key: str, text: str) -> Any:
    if key in NAMES or not NUMBER.fullmatch(text):
        return unescaped(text.strip('"')) or None
    return int(text) if len(text) < 19 and text.lstrip("-+").isdecimal() else float(text)


def unescaped(text: str) -> str:
    """Replace entities such as ``&#233;``."""
    # html.unescape alone would also take the "&not" out of "R&notes".
    return re.sub(r"&#?\w{1,30};", lambda m: html.unescape(m[0]), text) if "&" in text else text
