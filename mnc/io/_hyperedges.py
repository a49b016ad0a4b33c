"""Builds a hypergraph from a list of hyperedges, a table of memberships, or HIF."""

import csv
import io
import json
import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from mnc.core.arguments import integer, one_of
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import notice, plural
from mnc.io._columns import as_numbers
from mnc.io._headers import (
    MAX_TITLE_LINES,
    NODE_WORDS,
    SOURCE_WORDS,
    TARGET_WORDS,
    is_number,
    words,
)
from mnc.io._text_table import SEPARATORS, PathLike, TextTable, read_delimited

MEMBER_WORDS = (NODE_WORDS | SOURCE_WORDS | TARGET_WORDS | {"member", "participant"}) - {"id"}
LIST_WORDS = {f"{word}s" for word in MEMBER_WORDS} | {"people", "vertices", "cast"}
EDGE_WORDS = {"edge", "hyperedge", "group", "team", "paper", "scene", "event", "meeting"}


class Row(NamedTuple):
    """The cells of a line, of which at least one is filled."""

    line: int
    cells: list[str]


def read_hypergraph(
    path: PathLike,
    *,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    comments: str | None = None,
    skip: int = 0,
    encoding: str = "utf-8-sig",
) -> Hypergraph:
    r"""Read a hypergraph with one hyperedge on each line, or from a HIF file (section 7.2).

    Names in a text file stay text, and nodes come in order of first appearance. Repeated and
    singleton hyperedges are kept. One line of notice says how the file was read. Files may have up
    to 1 GB.

    A row of titles gives columns their roles. ``weight`` holds weights. Rows with the same ``edge``
    (or ``id``, ``group``, ``paper``, …) form one hyperedge, so a table of memberships works too.
    Nodes are under titles such as ``node`` or ``author 2``, or all in one cell under ``members``.

    Parameters
    ----------
    path
        Text whose cells are separated by commas, semicolons, tabs, bars or spaces, or a JSON file
        in the Hypergraph Interchange Format.
    header
        Whether there is a row of column titles.
    separator, decimal, comments, skip, encoding
        As for `mnc.read_graph`.

    Examples
    --------
    >>> path = getfixture("tmp_path") / "papers.txt"
    >>> _ = path.write_text("Ann,Bob,007\n007,Cy\nDi\n")
    >>> h = mnc.read_hypergraph(path)
    >>> h.nodes, h.sizes.tolist()
    (('Ann', 'Bob', '007', 'Cy', 'Di'), [3, 2, 1])
    """
    one_of("header", header, (None, True, False))
    one_of("decimal", decimal, (None, ".", ","))
    name, text, found, remarks = read_delimited(
        path, separator=separator, comments=comments, skip=integer("skip", skip), encoding=encoding
    )
    if Path(name).suffix.lower() in (".json", ".hif") or re.match(r'\s*\{\s*"[^"\n]*"\s*:', text):
        h, said = _from_json(name, text), ["It is HIF."]
    else:
        table = TextTable(name, pd.DataFrame(), found, remarks)
        _refuse_doubtful_guesses(table, text, separator is None, comments is None)
        said = [f"Cells are separated by {SEPARATORS.get(found, repr(found))}."]
        said += [f"Passed over {plural(len(remarks), 'comment line')}."] * bool(remarks)
        h = _from_text(table, text, header, decimal, said)
    if "name" not in h.node_graph.attributes():
        h["name"] = name.rsplit(".", 1)[0]
    odd = {
        "repeated hyperedge": len(h.sizes) - len(h.merged().sizes),
        "singleton hyperedge": int((h.sizes == 1).sum()),
        "empty hyperedge": int((h.sizes == 0).sum()),
        "isolated node": int((h.degree() == 0).sum()),
    }
    if kept := [plural(count, kind) for kind, count in odd.items() if count]:
        said.append(f"Kept {' and '.join(kept)}.")
    counts = f"{plural(len(h.vs), 'node')}, {plural(len(h.sizes), 'hyperedge')}"
    notice(f"{name}: {counts}. {' '.join(said)}")
    return h


def _from_json(name: str, text: str) -> Hypergraph:
    try:
        return Hypergraph.from_hif(json.loads(text))
    except json.JSONDecodeError as error:
        problem = (
            f", line {error.lineno}: broken JSON ({error.msg}). Correct it, or export it again."
        )
    except RecursionError:
        problem = " is nested too deeply to be HIF. Export it again."
    except InputError as error:
        problem = f": {error}"
    raise InputError(name + problem)


def _refuse_doubtful_guesses(table: TextTable, text: str, separator: bool, comments: bool) -> None:
    """Stop where a guess relied on rows of equal length, which hyperedges need not have."""
    if not re.search(r"[^\d\s,;|]", text):
        return  # Numbers hold neither spaces nor comment marks.
    if separator and table.separator == " " and (mark := re.search(r"\S *([\t;,|]) *\S", text)):
        raise InputError(
            f"{table.name}: names could be separated by spaces or by {SEPARATORS[mark[1]]}. "
            f"Pass separator=' ' or separator={mark[1]!r}."
        )
    if comments and (glued := [line for line in table.comments if re.match(r"[#%]\w", line)]):
        raise InputError(
            f"{table.name}: the line {glued[0][:60]!r} could be a comment or a hyperedge. "
            f"Pass comments={glued[0][0]!r} or comments=''."
        )


def _from_text(
    table: TextTable, text: str, header: bool | None, decimal: str | None, said: list[str]
) -> Hypergraph:
    rows = _rows(table, text)
    at = _find_header(rows, header)
    if at is not None:
        said.append(f"Line {rows[at].line} is a header.")
        # Files that were joined end to end repeat the header.
        body = [row for row in rows[at + 1 :] if row.cells != rows[at].cells]
        edges, weights = _by_column(table, rows[at], body, decimal, said)
    else:
        if header is None:
            _refuse_possible_title(table, rows)
            _refuse_possible_table(table, rows)
        said.append("Every line is a hyperedge.")
        edges, weights = [list(filter(None, row.cells)) for row in rows], None
    if not edges:
        raise InputError(f"{table.name} has no hyperedges. Check that it was saved whole.")
    return Hypergraph(edges, weights, nodes=dict.fromkeys(v for edge in edges for v in edge))


def _rows(table: TextTable, text: str) -> list[Row]:
    quote = '"'
    if re.match(r"\s*[\[{(].*[\]})],?[ \t]*(\n|$)", text):  # Printed lists, sets or tuples
        text = re.sub(r"(?m)^[ \t]*[\[{(](.*)[\]})],?[ \t]*$", r"\1", text)
        quote = "'" if text.lstrip().startswith("'") else quote
    if table.separator == " ":
        text = text.replace("\t", " ")
    reader = csv.reader(
        io.StringIO(text), delimiter=table.separator, quotechar=quote, skipinitialspace=True
    )
    rows, line = [], 1
    try:
        for raw in reader:
            if reader.line_num > line or (raw and "\n" in raw[-1]):
                raise table.error(line, "a quote is not closed on this line. Close or remove it.")
            cells = list(map(str.strip, raw))
            if any(cells):
                rows.append(Row(line, cells))
            line += 1
    except csv.Error:
        raise table.error(line, "a cell is too long. Check the quotes and the separator.") from None
    return rows


def _role(title: str) -> str:
    """Say what a column with this title holds."""
    parts = set(words(title))
    if parts & {"weight", "weights"}:
        return "weight"
    if parts & LIST_WORDS and parts <= LIST_WORDS | EDGE_WORDS:
        return "list"
    if parts & MEMBER_WORDS and not parts & EDGE_WORDS:
        return "node"
    if parts and parts <= EDGE_WORDS | {"id", "name", "number"} and not re.search(r"\d", title):
        return "edge"
    return "other"


def _find_header(rows: list[Row], header: bool | None) -> int | None:
    if header is False or not rows:
        return None
    for at, row in enumerate(rows[:MAX_TITLE_LINES]):
        titles = list(filter(None, row.cells))
        roles = [_role(title) if len(words(title)) < 3 else "other" for title in titles]
        below = (other.cells for other in rows[at + 1 :] if other.cells != row.cells)
        if any(not set(titles).isdisjoint(cells) for cells in below):
            break  # Its names recur, so it is a hyperedge, and the rest are too.
        after = rows[at + 1].cells if at + 1 < len(rows) else []
        # In "node1,node2 / node3,node4" all rows are hyperedges.
        stems = {word for title in titles for word in words(title)}
        alike = any(after) and all(stems & set(words(cell)) for cell in after if cell)
        known = len(roles) - roles.count("other")
        if known >= 2 or roles == ["node"] or "list" in roles:
            if alike:
                break
            return at
    if header:
        return next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    return None


def _refuse_possible_title(table: TextTable, rows: list[Row]) -> None:
    """Stop at a first line that is unlike the rest and whose names never recur."""
    if len(rows) < 2:
        return
    first = list(filter(None, rows[0].cells))
    rest = {cell for row in rows[1:] for cell in row.cells if cell}
    if not rest.isdisjoint(first):
        return
    over_numbers = not all(map(is_number, first)) and all(map(is_number, rest))
    numbered = [re.fullmatch(rf"(\D+){i + 1}", cell) for i, cell in enumerate(first)]
    counts_columns = (
        len(first) > 1 and all(numbered) and not any(words(first[0]) == words(c) for c in rest)
    )
    phrase = len(first) == 1 and " " in first[0]
    set_apart = rows[1].line > rows[0].line + 1 and rows[-1].line - rows[1].line == len(rows) - 2
    if over_numbers or counts_columns or phrase or (set_apart and len(rows) > 2):
        raise table.error(
            rows[0].line,
            f"{table.separator.join(first)[:60]!r} could be a title or a hyperedge. Pass "
            f"skip={rows[0].line} if it is a title, or header=False if every line is a hyperedge.",
        )


def _refuse_possible_table(table: TextTable, rows: list[Row]) -> None:
    """Stop where a column seems to hold groups or weights, which would be read as nodes."""
    lines = [list(filter(None, row.cells)) for row in rows]
    if len(lines) < 2 or min(map(len, lines)) < 2:
        return
    otherwise = "or pass header=False if every line is a hyperedge."
    first, *rest = lines
    if all(len(cells) == len(first) for cells in rest):
        columns = [set(column) for column in zip(*rest, strict=True)]
        names = set().union(*columns)
        apart = len(names) == sum(map(len, columns))
        if apart and names.isdisjoint(first) and min(map(len, columns)) < len(rest):
            raise table.error(
                rows[0].line,
                f"{table.separator.join(first)[:60]!r} could be the titles of a table of "
                f"memberships. If so, title the groups 'edge' and the members 'node', {otherwise}",
            )
    for side, end, others in [("first", 0, slice(1, None)), ("last", -1, slice(-1))]:
        if all(is_number(cells[end]) and not any(map(is_number, cells[others])) for cells in lines):
            raise InputError(
                f"{table.name}: the {side} cell of each line is its only number, and may be no "
                f"node. Give that column the title 'weight' or 'edge' and the next 'node', with "
                f"the numbers first, {otherwise}"
            )


def _by_column(
    table: TextTable, header: Row, body: list[Row], decimal: str | None, said: list[str]
) -> tuple[list[list[str]], list[float] | None]:
    roles = [_role(title) for title in header.cells]
    if not {"node", "list"} & set(roles):
        roles = [role.replace("other", "node") for role in roles]
    # A row may run on past the last title, if that is a column of nodes.
    last = max(i for i, title in enumerate(header.cells) if title)
    open_ended = roles[last] in ("node", "list")
    roles = roles[: last + 1]
    key, weight = (roles.index(role) if role in roles else None for role in ("edge", "weight"))
    unused = [
        t
        for i, t in enumerate(header.cells[: last + 1])
        if roles[i] not in ("node", "list") and i not in (key, weight)
    ]
    if unused:
        said.append(f"Left out the columns {', '.join(map(repr, unused))}.")
    if key is not None:
        said.append(f"Rows with the same {header.cells[key]!r} form one hyperedge.")
    lists = [
        cell for row in body for cell, role in zip(row.cells, roles, strict=False) if role == "list"
    ]
    inner = next((mark for mark in ";|," if any(mark in cell for cell in lists)), None)
    spaced = not any(any(row.cells[last + 1 :]) for row in body)
    edges: dict[str | int, list[str]] = {}
    keys = []
    for line, cells in body:
        cells = cells + [""] * (len(roles) - len(cells))
        if not open_ended and any(cells[last + 1 :]):
            raise table.error(line, "more cells than titles. Give every column a title.")
        if key is not None and not cells[key]:
            raise table.error(line, f"{header.cells[key]!r} is empty. Fill it in on every row.")
        keys.append(line if key is None else cells[key])
        edge = edges.setdefault(keys[-1], [])
        for i, cell in enumerate(cells):
            role = roles[i] if i <= last else "node"
            if role == "list" and (inner or spaced):
                edge += filter(None, map(str.strip, cell.split(inner)))
            elif role in ("node", "list") and cell:
                edge.append(cell)
        if not edge:
            raise table.error(line, "this row names no node. Fill it in, or remove it.")
    if lists and (inner or spaced):
        said.append(f"Names in one cell are separated by {SEPARATORS[inner or ' ']}.")
    if weight is None or not body:
        return list(edges.values()), None
    said.append(f"Weights come from {header.cells[weight]!r}.")
    column = pd.Series({row.line: "".join(row.cells[weight : weight + 1]) for row in body})
    return list(edges.values()), _weights(table, column, keys, decimal)


def _weights(
    table: TextTable, column: pd.Series, keys: list[str | int], decimal: str | None
) -> list[float]:
    """Return a weight per hyperedge, from a column that is indexed by line."""
    found: dict[str | int, float] = {}
    for (line, value), key in zip(as_numbers(column, table, decimal).items(), keys, strict=True):
        if not 0 < value < float("inf"):
            raise table.error(
                line, f"the weight {column[line]!r} is no positive number. Correct it."
            )
        if found.setdefault(key, value) != value:
            raise table.error(
                line, f"{key!r} had another weight above. Give a hyperedge one weight."
            )
    return list(found.values())
