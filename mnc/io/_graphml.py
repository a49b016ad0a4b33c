"""Reads GraphML, as igraph, networkx, OSMnx, Gephi, Cytoscape and yEd write it."""

from typing import Any

from mnc.io._draft import Draft
from mnc.io._table import Origin
from mnc.io._xml import Element, Key, Listing, parse


def from_graphml(origin: Origin, content: bytes) -> Draft:
    """Return the one graph of a GraphML file."""
    reader = _Reader(origin)
    tags = ["key", "node", "edge", "graph", "hyperedge"]
    parse(origin, content, {tag: getattr(reader, tag) for tag in tags})
    if reader.nested:
        origin.said.append("Groups are nodes, and so are their members.")
    return reader.draft(reader.directed)


def _is_directed(graph: Element | None) -> bool:
    return graph is not None and graph.attributes.get("edgedefault", "").lower() == "directed"


class _Reader(Listing):
    def __init__(self, origin: Origin) -> None:
        super().__init__(origin)
        # Gephi gives one id to a key of nodes and to a key of edges.
        self.keys: dict[tuple[str, str], Key] = {}
        self.directed = self.nested = False

    def key(self, element: Element) -> None:
        given, name = element.attributes, self.required(element, "id")
        key = Key(given.get("attr.name", name), given.get("attr.type", "string"))
        for kind, defaults in self.defaults.items():
            if given.get("for", "all") in (kind, "all"):
                self.keys[kind, name] = key
                for default in element.find("default"):
                    if default.text.strip():
                        defaults[key.title] = self.value(key, default.text, default.line)

    def node(self, element: Element) -> None:
        self.add_node(element, self._values(element))

    def edge(self, element: Element) -> None:
        own = element.attributes.get("directed")
        one_way = _is_directed(element.parent) if own is None else own.lower() in ("true", "1")
        self.add_edge(element, self._values(element), one_way)

    def graph(self, element: Element) -> None:
        if element.parent and element.parent.tag in ("node", "edge"):
            self.nested = True
        else:
            self.graphs += 1
            self.directed, self.attributes = _is_directed(element), self._values(element)

    def hyperedge(self, element: Element) -> None:
        raise self.origin.error(
            element.line,
            "a graph cannot hold a hyperedge. Save one on each line, for mnc.read_hypergraph.",
        )

    def _values(self, element: Element) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for data in element.children:
            if data.tag != "data":
                continue
            if data.children:  # yEd's drawing, of which only the label matters
                labels = data.find("NodeLabel" if element.tag == "node" else "EdgeLabel")
                if label := next(filter(None, (found.text.strip() for found in labels)), None):
                    values.setdefault("label", label)
                continue
            name = self.required(data, "key")
            key = self.keys.get((element.tag, name)) or Key(name, "string")
            if (value := self.value(key, data.text, data.line)) is not None:
                values[key.title] = value
        return values
