"""Reads rows that each have a node and then its neighbours.

networkx's reader cuts a name at ``#``, and knows neither quotes nor titles.
"""

import re
from typing import Any

from mnc.io.draft import Draft, Listing, split_sides, two_modes
from mnc.io.meaning.columns import members
from mnc.io.origin import Origin
from mnc.io.tables.cells import is_number
from mnc.io.tables.layout import first_lines
from mnc.io.tables.table import Row
from mnc.io.tables.text import text_rows
from mnc.io.titles import NODE_WORDS, is_untitled, numbered_series, words


def has_colons(text: str) -> bool:
    """Whether each of the first lines is like ``Ann: Bob, Cy``, with a node of its own."""
    heads = [re.fullmatch(r"([^:,;\t#{]++):(\s[^:]*+)?", line) for line in first_lines(text)]
    return len({head[1] for head in heads if head}) == len(heads) > 1


def from_text(origin: Origin, text: str) -> Draft:
    """Return the graph of an adjacency list whose lines may have any length."""
    if re.search(r"(?m)^[^#\n{]++\{.*\}$", text[:10_000]):
        return _from_multiline(origin, text)
    if has_colons(text):
        text = text.replace(":", "," if "," in text else " ")
    if re.match(r"#.*\n+# GMT ", text):  # networkx's first comment may start with a letter.
        origin.settled(comments="#")
    return from_rows(origin, text_rows(origin, text))


def _from_multiline(origin: Origin, text: str) -> Draft:
    """Read networkx's other form: a node and its degree, then a line for each neighbour."""
    import networkx as nx

    try:
        G = nx.parse_multiline_adjlist(iter(text.split("\n")), create_using=nx.MultiDiGraph)
    except Exception:  # networkx lets through whatever its parts raise.
        raise origin.error(1, "this multiline adjacency list is broken. Export it again.") from None
    listing = Listing(origin, nodes={node: {} for node in G})
    for *ends, values in G.edges(data=True):
        listing.add_edge(1, ends, values)
    return listing.draft()


def from_rows(origin: Origin, rows: list[Row], titles: Any = ()) -> Draft:
    """Return the graph of an adjacency list. Under titles, a cell may list several nodes."""
    origin.said = [s for s in origin.said if "header" not in s] + ["It is an adjacency list."]
    header = False if titles else origin.options.header
    if not rows:
        raise origin.refusal("has no rows. Check that it was saved whole.")
    if rows[0].line < 0 and is_untitled(rows[0].cells[0]):  # A frame without titles
        rows = rows[1:] or rows
    if len(rows) > 1 and (_has_titles(rows) if header is None else header):
        origin.say(f"Its first {origin.unit} is the header (else pass header=False).")
        rows = _columns_of_names(origin, rows[0].cells, rows[1:])
    listing = Listing(origin, nodes={row.cells[0]: {} for row in rows})
    one_cell, heads = not any(any(row.cells[2:]) for row in rows), len(listing.nodes)
    # R's empty cell, and a survey's: nobody names one friend twice.
    nobody = {"NA", *(c for c in ("0", "-1") if any(row.cells.count(c) > 1 for row in rows))}
    nobody -= listing.nodes.keys()
    if used := sorted(c for c in nobody if any(c in row.cells for row in rows)):
        origin.say(f"A cell with {' or '.join(used)} names nobody.")
    for line, (node, *cells) in rows:
        if not node:
            raise origin.error(line, "the row starts with no node. Fill it in.")
        for cell in filter(None, cells):
            is_list = one_cell and cell not in listing.nodes
            for neighbour in members(cell) if is_list else [cell]:
                if neighbour not in nobody:
                    listing.nodes.setdefault(neighbour, {})
                    listing.add_edge(line, (node, neighbour), {})
    draft = listing.draft()
    if origin.options.two_mode:
        two_modes(draft, *split_sides(draft, heads), titles)
    return draft


def _has_titles(rows: list[Row]) -> bool:
    first = list(filter(None, rows[0].cells))
    names = {cell for row in rows[1:] for cell in row.cells if cell}
    if rows[0].line < 0 or not names.isdisjoint(first):
        return rows[0].line < 0  # A frame's titles stand above its row 0.
    if all(map(is_number, names)):
        return not any(map(is_number, first))
    titles = {word.removesuffix("s") for title in first for word in words(title)}
    titles -= {word for name in names for word in words(name)}
    return bool(titles) and (numbered_series(first) > 1 or not NODE_WORDS.isdisjoint(titles))


def _columns_of_names(origin: Origin, titles: list[str], rows: list[Row]) -> list[Row]:
    """Leave out the columns, such as an age, that stand beside ``friend1`` and ``friend2``."""
    if numbered_series(titles) < 2:
        return rows
    series = [i for i, title in enumerate(titles) if title[-1:].isdigit()]
    width = max(len(titles), *(len(row.cells) for row in rows))
    cells = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    listed = {row[i] for row in cells for i in series}
    head = max(range(series[0] or 1), key=lambda i: len(listed & {row[i] for row in cells}))
    kept = list(dict.fromkeys([head, *series, *range(len(titles), width)]))
    origin.left_out(titles, kept)
    return [Row(row.line, [own[i] for i in kept]) for row, own in zip(rows, cells, strict=True)]
