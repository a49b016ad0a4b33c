"""What GraphML and GEXF share: safe parsing with line numbers, and typed keys.

igraph's parser drops the nodes inside groups, garbles an id that holds ``&`` and ignores an edge's
own direction. networkx's ignores defaults, refuses mixed graphs and loses edges with equal ids.
Neither gives the line of a bad value.
"""

from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.io.draft import Listing
from mnc.io.origin import Origin

TRUTH = {"true": True, "1": True, "false": False, "0": False}
TYPES: dict[str, Any] = {"boolean": lambda text: TRUTH[text.strip().lower()]}
TYPES |= dict.fromkeys(["int", "integer", "long", "short", "byte", "biginteger"], int)
TYPES |= dict.fromkeys(["float", "double", "bigdecimal"], float)
LINE = "<line>"  # Each element gets this attribute, which no file can have.


class Document(Listing):
    """An XML file with one graph: its elements, without namespaces, and the keys it declares."""

    def __init__(self, origin: Origin, content: bytes) -> None:
        super().__init__(origin)
        self.root = _parse(origin, content)
        # Titles and types, by kind and id: Gephi gives one id to a key of nodes and one of edges.
        self.keys: dict[tuple[str, str], tuple[str, str]] = {}
        if len(graphs := self.root.findall("graph")) != 1:
            raise origin.refusal(f"holds {plural(len(graphs), 'graph')}. Save one in each file.")
        self.graph = graphs[0]

    def required(self, element: Any, name: str) -> str:
        """Return an XML attribute that the element must have."""
        if (value := element.get(name)) is None:
            raise self.origin.error(element.get(LINE), f"<{element.tag}> has no {name}. Add it.")
        return value

    def declare(self, kind: str, element: Any, title: str, type: str) -> None:
        """Record the key that an element declares for nodes, edges or the graph."""
        name = self.required(element, "id")
        self.keys[kind, name] = element.get(title, name), element.get(type, "string")
        if (default := element.findtext("default", "")).strip():
            self.defaults[kind] |= self.value(kind, name, default, element)

    def value(self, kind: str, name: str, text: str, at: Any) -> dict[str, Any]:
        """Return the title of a key with the text in its type, or nothing for an empty number."""
        title, type = self.keys.get((kind, name), (name, "string"))
        try:
            convert = TYPES.get(type.lower())
            return {title: text} if not convert else {title: convert(text)} if text.strip() else {}
        except (ValueError, KeyError):
            problem = f"the {title} {text[:60]!r} is no {type}. Correct it, or its declared type."
            raise self.origin.error(at.get(LINE), problem) from None

    def join(self, edge: Any, values: dict[str, Any], one_way: bool) -> None:
        """Record the edge that an element describes."""
        ends = self.required(edge, "source"), self.required(edge, "target")
        self.add_edge(edge.get(LINE), ends, values, one_way)


def _parse(origin: Origin, content: bytes) -> Any:
    body = content.removeprefix(b"\xef\xbb\xbf").lstrip()  # expat allows no blank first line.
    above = content.count(b"\n", 0, len(content) - len(body))
    parser, builder = expat.ParserCreate(), ElementTree.TreeBuilder()

    def start(tag: str, attributes: dict[Any, Any]) -> None:
        builder.start(tag.rpartition(":")[2], attributes | {LINE: parser.CurrentLineNumber + above})

    def doctype(*details: Any) -> None:
        if details[-1]:  # It has declarations of its own.
            problem = "the DOCTYPE can define entities, which could expand without bound"
            raise origin.error(parser.CurrentLineNumber + above, f"{problem}. Remove it.")

    parser.StartElementHandler, parser.EndElementHandler = start, builder.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    try:
        parser.Parse(body, True)
    except InputError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:  # The last two are of encodings.
        problem = f"the XML is broken or cut off ({str(error).split(':')[0]}). Export it again."
        raise origin.error(parser.ErrorLineNumber + above, problem) from None
    parser.StartElementHandler = parser.StartDoctypeDeclHandler = None  # The cycle holds the tree.
    return builder.close()
