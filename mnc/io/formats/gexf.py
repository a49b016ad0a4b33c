"""Reads Gephi's GEXF, of any version."""

from typing import Any

from mnc.io.draft import Draft
from mnc.io.formats.xml import LINE, Document
from mnc.io.origin import Origin


def read(origin: Origin, content: bytes) -> Draft:
    """Return the graph of a GEXF file."""
    document = Document(origin, content)
    graph, default = document.graph, document.graph.get("defaultedgetype", "").lower()
    # These need no declaration.
    document.keys = {("own", title): (title, "double") for title in ("weight", "x", "y")}
    for group in graph.findall("attributes"):
        kind = "edge" if group.get("class") == "edge" else "node"
        for key in group.findall("attribute"):
            document.declare(kind, key, "title", "type")
    for node in graph.iter("node"):
        document.add_node(node.get(LINE), document.required(node, "id"), _values(document, node))
    for edge in graph.iter("edge"):
        one_way = (edge.get("type", "").lower() or default) == "directed"
        document.join(edge, _values(document, edge), one_way)
    return document.draft(default == "directed")


def _values(document: Document, element: Any) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for part in [element, *element.findall("position")]:
        for title in filter(part.get, ("weight", "label", "kind", "start", "end", "x", "y")):
            values |= document.value("own", title, part.get(title), part)
    found = [value for group in element.findall("attvalues") for value in group]
    # GEXF 1.0 says "id" where later versions say "for".
    names = [value.get("id") or document.required(value, "for") for value in found]
    for name, value in zip(names, found, strict=True):
        values |= document.value(element.tag, name, value.get("value", ""), value)
    if len(set(names)) < len(names):
        document.origin.say("Of values that change over time, the last is kept.")
    return values
