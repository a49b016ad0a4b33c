"""Reads Gephi's GEXF, of any version."""

from typing import Any

from mnc.io._draft import Draft
from mnc.io._table import Origin
from mnc.io._xml import Element, Key, Listing, parse

# The values that a node or an edge has without declaring them
OWN = [Key("weight", "double"), *(Key(t, "string") for t in ("label", "kind", "start", "end"))]


def from_gexf(origin: Origin, content: bytes) -> Draft:
    """Return the graph of a GEXF file."""
    reader = _Reader(origin)
    readers = {"node": reader.node, "edge": reader.edge, "graph": reader.graph}
    parse(origin, content, readers | {"attributes": reader.declarations})
    if reader.changing:
        origin.said.append("Of values that change over time, the last is kept.")
    return reader.draft(reader.directed)


def _default_type(element: Element) -> str:
    while element.tag != "graph" and element.parent:
        element = element.parent
    return element.attributes.get("defaultedgetype", "undirected").lower()


class _Reader(Listing):
    def __init__(self, origin: Origin) -> None:
        super().__init__(origin)
        self.keys: dict[tuple[str, str], Key] = {}
        self.directed = self.changing = False

    def declarations(self, element: Element) -> None:
        kind = "edge" if element.attributes.get("class") == "edge" else "node"
        for declared in element.find("attribute"):
            given, name = declared.attributes, self.required(declared, "id")
            key = Key(given.get("title", name), given.get("type", "string"))
            self.keys[kind, name] = key
            for default in declared.find("default"):
                self.defaults[kind][key.title] = self.value(key, default.text, default.line)

    def node(self, element: Element) -> None:
        values = self._values(element)
        for position in element.find("position"):
            for axis in filter(position.attributes.get, "xy"):
                text = position.attributes[axis]
                values.setdefault(axis, self.value(Key(axis, "double"), text, position.line))
        self.add_node(element, values)

    def edge(self, element: Element) -> None:
        kind = element.attributes.get("type", "").lower() or _default_type(element)
        self.add_edge(element, self._values(element), kind == "directed")

    def graph(self, element: Element) -> None:
        self.graphs += 1
        self.directed = _default_type(element) == "directed"

    def _values(self, element: Element) -> dict[str, Any]:
        given, values = element.attributes, {}
        for found in element.find("attvalue"):
            # GEXF 1.0 says "id" where later versions say "for".
            name = found.attributes.get("id") or self.required(found, "for")
            key = self.keys.get((element.tag, name)) or Key(name, "string")
            self.changing |= key.title in values
            values[key.title] = self.value(key, found.attributes.get("value", ""), found.line)
        own = {
            k.title: self.value(k, given[k.title], element.line) for k in OWN if k.title in given
        }
        return own | values
