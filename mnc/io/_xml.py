"""What GraphML and GEXF share: safe parsing with line numbers, typed keys, nodes and edges.

igraph's parser drops the nodes inside groups, garbles an id that holds ``&`` and ignores an edge's
own direction. networkx's ignores defaults, refuses mixed graphs and loses edges with equal ids.
Neither gives the line of a bad value. So both formats are read straight from expat.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.parsers import expat

import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.core.notices import plural, progress
from mnc.io._columns import objects
from mnc.io._draft import Draft, check_values
from mnc.io._table import Origin

MAX_DEPTH = 100
PIECE = 2**22
TRUTH = {"true": True, "1": True, "false": False, "0": False}
TYPES: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(["int", "integer", "long", "short", "byte", "biginteger"], int),
    **dict.fromkeys(["float", "double", "bigdecimal"], float),
    "boolean": lambda text: TRUTH[text.strip().lower()],
}


@dataclass(slots=True)
class Element:
    """An XML element, without its namespace."""

    tag: str
    attributes: dict[str, str]
    line: int
    parent: "Element | None"
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def find(self, tag: str) -> Iterator["Element"]:
        """Yield the elements below this one that have a tag."""
        for child in self.children:
            if child.tag == tag:
                yield child
            yield from child.find(tag)


def parse(origin: Origin, content: bytes, readers: dict[str, Callable[[Element], None]]) -> None:
    """Hand each element to the reader of its tag when it closes, and then forget it."""
    # A blank line above the declaration is an error to expat.
    body = content.removeprefix(b"\xef\xbb\xbf").lstrip()
    above = content.count(b"\n", 0, len(content) - len(body))
    parser, stack = expat.ParserCreate(), [Element("", {}, 0, None)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber + above
        if len(stack) > MAX_DEPTH:
            raise origin.error(line, "the XML is nested too deeply. Export it again.")
        stack.append(Element(tag.rpartition(":")[2], attributes, line, stack[-1]))

    def end(_: str) -> None:
        element = stack.pop()
        if element.tag in readers:
            readers[element.tag](element)
        else:
            stack[-1].children.append(element)

    def text(piece: str) -> None:
        if not (piece.isspace() and stack[-1].tag in ("graph", "nodes", "edges")):
            stack[-1].text += piece

    def doctype(*details: Any) -> None:
        if details[-1]:  # It has declarations of its own.
            raise origin.error(
                parser.CurrentLineNumber + above,
                "the DOCTYPE can define entities, which could expand without bound. Remove it.",
            )

    parser.buffer_size, parser.buffer_text = PIECE, True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text, doctype
    try:
        for at in progress(range(0, len(body), PIECE), f"Reading {origin.name}"):
            parser.Parse(body[at : at + PIECE])
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise origin.error(
            error.lineno + above,
            f"the XML is broken or cut off ({expat.ErrorString(error.code)}). Export it again.",
        ) from None
    except InputError:
        raise
    except (LookupError, ValueError):  # expat's way to refuse an encoding
        raise origin.error(1, "the XML's encoding is not supported. Save it in UTF-8.") from None


class Key(NamedTuple):
    """The declaration of an attribute."""

    title: str
    kind: str


class Listing:
    """The nodes and edges of a file, gathered as they come."""

    def __init__(self, origin: Origin) -> None:
        self.origin, self.graphs = origin, 0
        self.nodes: dict[str, dict[str, Any]] = {}
        self.edges: list[dict[str, Any]] = []
        self.ends: list[str] = []
        self.lines: list[int] = []
        self.one_way: list[bool] = []
        self.defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}, "graph": {}}
        self.attributes: dict[str, Any] = {}

    def required(self, element: Element, attribute: str) -> str:
        """Return an XML attribute that the element must have."""
        if attribute not in element.attributes:
            raise self.origin.error(element.line, f"<{element.tag}> has no {attribute}. Add it.")
        return element.attributes[attribute]

    def value(self, key: Key, text: str, line: int) -> Any:
        """Convert text to the type that its key declares."""
        convert = TYPES.get(key.kind.lower())
        if convert is None or not text.strip():
            return None if convert else text
        try:
            return convert(text)
        except (ValueError, KeyError):
            problem = (
                f"the {key.title} {text[:60]!r} is not a{'n' * (key.kind[0] == 'i')} {key.kind}"
            )
            raise self.origin.error(line, f"{problem}. Correct it, or its declared type.") from None

    def add_node(self, element: Element, values: dict[str, Any]) -> None:
        """Record a node."""
        name = self.required(element, "id")
        if self.nodes.setdefault(name, values) != values:
            raise self.origin.error(element.line, f"a second node has the id {name!r}. Rename it.")

    def add_edge(self, element: Element, values: dict[str, Any], one_way: bool) -> None:
        """Record an edge."""
        self.ends += self.required(element, "source"), self.required(element, "target")
        self.edges.append(values)
        self.lines.append(element.line)
        self.one_way.append(one_way)

    def draft(self, directed: bool) -> Draft:
        """Return what was gathered. `directed` counts only if there is no edge."""
        if self.graphs != 1:
            raise InputError(
                f"{self.origin.name} holds {plural(self.graphs, 'graph')}. Save one in each file."
            )
        if unlisted := [name for name in dict.fromkeys(self.ends) if name not in self.nodes]:
            count = plural(len(unlisted), "node")
            self.origin.said.append(f"Added {count} that only edges name, such as {unlisted[0]!r}.")
            self.nodes |= {name: {} for name in unlisted}
        position = {name: i for i, name in enumerate(self.nodes)}
        edges = np.fromiter(map(position.__getitem__, self.ends), np.int64, len(self.ends))
        draft = Draft(self.origin, objects(self.nodes), edges.reshape(-1, 2))
        draft.directed = np.array(self.one_way) if self.edges else directed
        draft.attributes = self.defaults["graph"] | self.attributes
        draft.node_columns = self._columns("node", list(self.nodes.values()))
        lines = pd.Index(self.lines)
        for title, values in self._columns("edge", self.edges).items():
            draft.edge_columns[title] = pd.Series(objects(values), lines, dtype=object)
        return draft

    def _columns(self, kind: str, records: list[dict[str, Any]]) -> dict[str, list[Any]]:
        defaults = self.defaults[kind]
        titles = dict.fromkeys(title for record in [defaults, *records] for title in record)
        check_values(self.origin, len(titles) * len(records))
        return {t: [record.get(t, defaults.get(t)) for record in records] for t in titles}
