"""Tells a file's format from its content, since extensions mislead."""

import re

from mnc.core.errors import InputError
from mnc.io.files import File

XML_PROLOGUE = r"\s*+(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>\s*)*+"
GML_PROLOGUE = r'\s*+(?:#[^\n]*\s*|(?!graph\b)\w+[ \t]+(?:"[^"]*"|\S+)\s+){0,50}+'
STARTS = {
    "graphml": XML_PROLOGUE + r"<(\w+:)?graphml[\s>/]",
    "gexf": XML_PROLOGUE + r"<(\w+:)?gexf[\s>/]",
    "mtx": r"\s*%%?MatrixMarket",
    "pajek": r"\s*+(?:(?:[%#]|/\*|\*network)[^\n]*\s*)*+\*vertices\s",
    "gml": GML_PROLOGUE + r"graph\s*\[",
    "json": r'\s*+(?:(?:```|//)[^\n]*\s*)?(\{\s*+"[^"\n]*+"\s*:|\[\s*+(\{|\[\s*+[^-\d]))',
    "adjlist": r"#[^\n]*\n+# GMT ",  # as networkx starts it
}
DOT = r'\s*+(?://[^\n]*\s*|/\*.*?\*/\s*)*+(strict\s+)?(di)?graph(\s+("[^"]*"|\w+))?\s*\{'
TGF = r"\s*1( [^\n]*+)?\n+(\d++( [^\n]*+)?\n+)++#\n+\d+ \d+"
OTHERS = {
    r"\s*<(\?xml|!DOCTYPE|!--|\w+[^>]*\sxmlns)": "XML, but neither GraphML nor GEXF. Export one",
    DOT: "Graphviz's DOT. Convert it with gv2gml",
    r"\s*dl[\s,]+n[rc]?\s*=": "UCINET's DL. Export it as CSV, or try igraph.Graph.Read_DL",
    r"\s*nodedef>": "GDF. Open it in Gephi, and export it as GraphML",
    r"\s*+(?:c\b[^\n]*\s*)*+p (edge|col|sp|max) \d+ \d+": "DIMACS. Keep only the ends of its edges",
    TGF: "TGF, or two lists around a lone #. Export it as GraphML, or keep only the edges",
    r"\s*\*(node|tie) data": "NetDraw's VNA. Save it as Pajek",
    r"\s*(\[,1\]|\[1,?\] +\S|IGRAPH \w)": "what R or igraph prints. Save the edges as CSV",
    r"\s*\{\s*('[^'\n]*'|\d+)\s*:": "a dict as Python prints it. Save it with json.dump",
    r"\s*LEDA\.GRAPH": "LEDA. Read it with networkx.read_leda",
}


def detect(file: File) -> str | None:
    """Return the format, or None for a table, whose meaning has yet to be weighed."""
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
    # Only their extensions tell these from an edge list with a third column.
    extension = re.search(r"\.(sif|adjlist)(\.\w+)?$", file.name.lower())
    return extension[1] if extension else None
