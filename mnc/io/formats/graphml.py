"""Reads GraphML as igraph, networkx, OSMnx, Gephi, Cytoscape and yEd have it, and writes it."""

import re
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import igraph as ig

from mnc.core.errors import InputError
from mnc.io.draft import Draft
from mnc.io.formats.xml import LINE, Document
from mnc.io.origin import Origin

NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
RETURN = {"\r": "&#13;"}  # A parser would make a line feed of it.
GRAPHML_TYPES = {bool: "boolean", int: "long", float: "double"}


def read(origin: Origin, content: bytes) -> Draft:
    """Return the one graph of a GraphML file."""
    document = Document(origin, content)
    for hyperedge in document.root.iter("hyperedge"):
        remedy = "Save one on each line, for mnc.read_hypergraph."
        raise origin.error(hyperedge.get(LINE), f"a graph cannot hold a hyperedge. {remedy}")
    for key in document.root.iter("key"):
        for kind in [k for k in document.defaults if key.get("for", "all") in (k, "all")]:
            document.declare(kind, key, "attr.name", "attr.type")
    for node in document.graph.iter("node"):
        document.add_node(node.get(LINE), document.required(node, "id"), _values(document, node))
    for graph in (graphs := list(document.graph.iter("graph"))):
        default = graph.get("edgedefault", "").lower() == "directed"
        for edge in graph.findall("edge"):
            one_way = edge.get("directed", str(default)).lower() in ("true", "1")
            document.join(edge, _values(document, edge), one_way)
    if len(graphs) > 1:
        origin.say("Groups are nodes, and so are their members.")
    document.attributes = _values(document, document.graph)
    return document.draft(document.graph.get("edgedefault") == "directed")


def _values(document: Document, element: Any) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for data in element.findall("data"):
        if not len(data):
            key = document.required(data, "key")
            values |= document.value(element.tag, key, data.text or "", data)
        # Of yEd's drawing, only the label matters. A group's lies three levels further down.
        for above in ("*", "*/*/*") if len(data) else ():
            if label := data.findtext(f"{above}/{element.tag.title()}Label", "").strip():
                values.setdefault("label", label)
    return values


def lines(g: ig.Graph) -> Iterator[str]:
    """Yield the lines. igraph's writer rounds floats, and networkx's reorders the edges."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    data = {"graph": [""], "node": [""] * g.vcount(), "edge": [""] * g.ecount()}
    for kind, holder in [("graph", g), ("node", g.vs), ("edge", g.es)]:
        for i, title in enumerate(holder.attributes()):
            values = [g[title]] if holder is g else holder[title]
            types = set(map(type, values)) - {type(None)}
            types = {float} if types == {int, float} else types
            declared = GRAPHML_TYPES.get(types.pop(), "string") if len(types) == 1 else "string"
            key, shown = f"{kind}{i}", quoteattr(_xml_text(title))
            yield f'<key id="{key}" for="{kind}" attr.name={shown} attr.type="{declared}"/>\n'
            for row, value in enumerate(values):
                if value is not None:
                    text = str(value).lower() if declared == "boolean" else _xml_text(str(value))
                    data[kind][row] += f'<data key="{key}">{escape(text, RETURN)}</data>'
    yield f'<graph edgedefault="{"" if g.is_directed() else "un"}directed">{data["graph"][0]}\n'
    ids = list(map(quoteattr, g.vs["name"]))
    for own, inner in zip(ids, data["node"], strict=True):
        yield f"<node id={own}>{inner}</node>\n"
    for (tail, head), inner in zip(g.get_edgelist(), data["edge"], strict=True):
        yield f"<edge source={ids[tail]} target={ids[head]}>{inner}</edge>\n"
    yield "</graph>\n</graphml>\n"


def _xml_text(text: str) -> str:
    if NOT_IN_XML.search(text):
        raise InputError(f"GraphML cannot hold the control character in {text[:60]!r}. Remove it.")
    return text
