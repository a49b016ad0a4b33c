"""Makes the text of a GraphML file."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

import igraph as ig

from mnc.core.errors import InputError
from mnc.io._written_values import columns_of, names_of, plain

NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
GRAPHML_TYPES = {bool: "boolean", int: "long", float: "double"}


def graphml(g: ig.Graph) -> Iterator[str]:
    """Igraph's writer rounds floats to 15 digits, and networkx's reorders the edges."""
    names = names_of(g)
    parts = {
        "graph": {title: [plain(g[title])] for title in g.attributes()},
        "node": {"name": names, **columns_of(g.vs, but="name")},
        "edge": columns_of(g.es),
    }
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    data = {"graph": [""], "node": [""] * g.vcount(), "edge": [""] * g.ecount()}
    for kind, columns in parts.items():
        for i, (title, values) in enumerate(columns.items()):
            types = set(map(type, values)) - {type(None)}
            types = {float} if types == {int, float} else types
            declared = GRAPHML_TYPES.get(types.pop(), "string") if len(types) == 1 else "string"
            key, shown = f"{kind}{i}", quoteattr(_xml_text(title))
            yield f'<key id="{key}" for="{kind}" attr.name={shown} attr.type="{declared}"/>\n'
            for row, value in enumerate(values):
                if value is not None:
                    text = str(value).lower() if declared == "boolean" else _xml_text(str(value))
                    data[kind][row] += (
                        f'<data key="{key}">{escape(text, {chr(13): "&#13;"})}</data>'
                    )
    yield f'<graph edgedefault="{"" if g.is_directed() else "un"}directed">{data["graph"][0]}\n'
    ids = list(map(quoteattr, names))
    for own, inner in zip(ids, data["node"], strict=True):
        yield f"<node id={own}>{inner}</node>\n"
    for (tail, head), inner in zip(g.get_edgelist(), data["edge"], strict=True):
        yield f"<edge source={ids[tail]} target={ids[head]}>{inner}</edge>\n"
    yield "</graph>\n</graphml>\n"


def _xml_text(text: str) -> str:
    if NOT_IN_XML.search(text):
        raise InputError(f"GraphML cannot hold the control character in {text[:60]!r}. Remove it.")
    return text
