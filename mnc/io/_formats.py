"""Tells a file's format from its content, since extensions mislead."""

import re

from mnc.core.errors import InputError
from mnc.io.files import File

NAMES = {
    "graphml": "GraphML",
    "gexf": "GEXF",
    "gml": "GML",
    "pajek": "Pajek",
    "mtx": "Matrix Market",
    "sif": "SIF",
}
XML_PROLOGUE = r"\s*+(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>\s*)*+"
GML_PROLOGUE = r'\s*+(?:#[^\n]*\s*|(?!graph\b)\w+[ \t]+(?:"[^"]*"|\S+)\s+){0,50}+'
STARTS = {
    "graphml": XML_PROLOGUE + r"<(\w+:)?graphml[\s>/]",
    "gexf": XML_PROLOGUE + r"<(\w+:)?gexf[\s>/]",
    "mtx": r"\s*%%?MatrixMarket",
    "pajek": r"\s*+(?:(?:[%#]|/\*|\*network)[^\n]*\s*)*+\*vertices\s",
    "gml": GML_PROLOGUE + r"graph\s*\[",
}
HIF = r'\s*\{\s*"[^"\n]*"\s*:'
OTHERS = {
    HIF: "JSON. Read HIF with mnc.read_hypergraph, and other JSON with networkx's node_link_graph",
    r"\s*\[\s*[\[{]": "JSON. Load it with pandas.read_json, and pass the table",
    r"\s*<(\?xml|!DOCTYPE|!--|\w+[^>]*\sxmlns)": (
        "XML, but neither GraphML nor GEXF. Export it as one of those"
    ),
    r'\s*+(?://[^\n]*\s*|/\*.*?\*/\s*)*+(strict\s+)?(di)?graph(\s+("[^"]*"|\w+))?\s*\{': (
        "Graphviz's DOT. Convert it with gv2gml"
    ),
    r"\s*dl[\s,]+n[rc]?\s*=": "UCINET's DL. Read it with igraph.Graph.Read_DL",
    r"\s*nodedef>": "GDF. Open it in Gephi, and export it as GraphML",
    r"\s*+(?:c\b[^\n]*\s*)*+p (edge|col|sp|max) \d+ \d+": "DIMACS. Keep only the ends of its edges",
    r"#[^\n]*\n+# GMT ": "an adjacency list. Use networkx.read_adjlist or read_multiline_adjlist",
    r"\s*1( [^\n]*+)?\n+(\d++( [^\n]*+)?\n+)++#\n+\d+ \d+": (
        "TGF, or two lists with a lone # between them. Export it as GraphML, or keep only the edges"
    ),
    r"\s*\*(node|tie) data": "NetDraw's VNA. Save it as Pajek",
    r"\s*LEDA\.GRAPH": "LEDA. Read it with networkx.read_leda",
}


def detect(file: File) -> str | None:
    """Return the format, or None for a table: an edge list or a matrix."""
    if file.is_workbook:
        return None
    # Without its zero bytes, the start of UTF-16 reads like that of any other encoding.
    start = file.content[: 2**16].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    text = start.decode("latin-1").replace("\r", "\n")
    for found, pattern in STARTS.items():
        if re.match(pattern, text, re.I | re.S):
            return found
    for pattern, what in OTHERS.items():
        if re.match(pattern, text, re.I | re.S):
            raise InputError(f"{file.name} is {what}.")
    if re.search(r"(?i)\.lgl(\.\w+)?$", file.name) and re.match(r"# \S+\n", text):
        raise InputError(f"{file.name} is LGL. Read it with igraph.Graph.Read_Lgl.")
    # Only its extension tells SIF from an edge list with a third column.
    return "sif" if re.search(r"(?i)\.sif(\.\w+)?$", file.name) else None
