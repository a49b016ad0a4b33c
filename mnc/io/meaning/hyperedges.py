"""Finds the hyperedges in rows: one on each, or a table of memberships."""

import math
import re
from itertools import zip_longest

import pandas as pd

from mnc.io.meaning.edge_list import chosen_ends
from mnc.io.origin import Choice, Origin
from mnc.io.tables.cells import MARKS, as_numbers, is_number, same_text
from mnc.io.tables.layout import SEPARATORS
from mnc.io.tables.table import MAX_TITLE_LINES, Row
from mnc.io.titles import NODE_WORDS, SOURCE_WORDS, TARGET_WORDS, distinct_titles, words

MEMBER_WORDS = (NODE_WORDS | SOURCE_WORDS | TARGET_WORDS | {"member", "participant"}) - {"id"}
LIST_WORDS = {f"{word}s" for word in MEMBER_WORDS} | {"people", "vertices", "cast"}
EDGE_WORDS = {"edge", "hyperedge", "group", "team", "paper", "scene", "event", "meeting"}
EDGE_WORDS |= {"edges", "hyperedges"}
NAMING = ("node", "list")  # The roles of columns that hold members
# The members of each, and the weights if there are any
Hyperedges = tuple[list[list[str]], list[float] | None]


def from_rows(origin: Origin, rows: list[Row]) -> Hyperedges:
    """Return the hyperedges. `columns` are those of the hyperedge and of its member."""
    header, columns = origin.options.header, origin.options.columns
    if isinstance(columns, list | tuple) and header is None:
        header = any(isinstance(column, str) for column in columns) or None
    at = None if header is False else _find_header(rows, header)
    if at is None and columns is None:
        if header is None and len(rows) > 1:
            _refuse_doubtful(origin, rows)
        hint = " (for hyperedge and node, pass columns=(0, 1))" if _all_pairs(rows) else ""
        origin.say(f"Every {origin.unit} is a hyperedge{hint}.")
        return [list(filter(None, row.cells)) for row in rows], None
    if at is None:
        titles, body = [""] * max(len(row.cells) for row in rows), rows
    else:
        if rows[at].line > 0:
            origin.say(f"{origin.unit.capitalize()} {rows[at].line} is a header.")
        # Files that were joined end to end repeat the header.
        titles = rows[at].cells
        body = [row for row in rows[at + 1 :] if row.cells != titles]
    roles = list(map(_role, titles))
    if columns is not None:
        titles = distinct_titles(titles)
        roles = [role if role == "weight" else "other" for role in roles]
        edge, node = chosen_ends(titles, columns)
        roles[edge], roles[node] = "edge", "node"
    return _by_column(origin, titles, roles, body)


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
    among_edges, lone = False, None
    for at, row in enumerate(rows[:MAX_TITLE_LINES]):
        titles = list(filter(None, row.cells))
        roles = [_role(title) if len(words(title)) < 3 else "other" for title in titles]
        # Remarks above a table of memberships, such as "Page,1", can pass for hyperedges.
        if among_edges and (sorted(roles) != ["edge", "node"] or not _all_pairs(rows[at:])):
            continue
        if [title.lower() for title in titles] in (["edge", "node"], ["edge", "node", "weight"]):
            return at  # even if a node is called "edge"
        below = (other.cells for other in rows[at + 1 :] if other.cells != row.cells)
        if any(not set(titles).isdisjoint(cells) for cells in below):
            among_edges = True  # Its names recur, so it is a hyperedge, and so are the rest.
            continue
        after = rows[at + 1].cells if at + 1 < len(rows) else []
        # In "node1,node2 / node3,node4" all rows are hyperedges.
        stems = {word for title in titles for word in words(title)}
        alike = any(after) and all(stems & set(words(cell)) for cell in after if cell)
        if len(roles) - roles.count("other") >= 2 or roles == ["node"] or "list" in roles:
            if alike:
                break
            if len(titles) > 1:
                return at
            lone = at if lone is None else lone  # perhaps only a remark, as in "Source: survey"
    if header and lone is None:
        return next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    return lone


def _all_pairs(rows: list[Row]) -> bool:
    return len(rows) > 2 and all(sum(map(bool, row.cells)) == 2 for row in rows)


def _by_column(origin: Origin, titles: list[str], roles: list[str], body: list[Row]) -> Hyperedges:
    if not {"node", "list"} & set(roles):
        roles = [role.replace("other", "node") for role in roles]
    roles = roles[: max((i for i, title in enumerate(titles) if title), default=0) + 1]
    key, weight = (roles.index(role) if role in roles else None for role in ("edge", "weight"))
    origin.left_out(titles, {key, weight, *(i for i, r in enumerate(roles) if r in NAMING)})
    if key is not None:
        origin.say(f"Rows with the same {titles[key]!r} form one hyperedge.")
    body = [Row(line, cells + [""] * (len(roles) - len(cells))) for line, cells in body]
    keys = [line if key is None else same_text(cells[key]) for line, cells in body]
    lists = "".join(row.cells[i] for i, role in enumerate(roles) if role == "list" for row in body)
    # Spaces part names only if each hyperedge is all in one cell.
    is_spaced = len(set(keys)) == len(keys) and not any(any(c[len(roles) :]) for _, c in body)
    inner = next((mark for mark in ";|," if mark in lists), " " if lists and is_spaced else None)
    edges: dict[str | int, list[str]] = {}
    for (line, cells), own in zip(body, keys, strict=True):
        # A row may run on past the last title, if that is a column of nodes.
        if roles[-1] not in NAMING and any(cells[len(roles) :]):
            raise origin.error(line, "more cells than titles. Give every column a title.")
        if key is not None and not own:
            raise origin.error(line, f"{titles[key]!r} is empty. Fill it in on every row.")
        edge = edges.setdefault(own, [])
        for cell, role in zip_longest(cells, roles, fillvalue="node"):
            parts = cell.split(inner) if role == "list" and inner else [cell]
            edge += filter(None, map(str.strip, parts if role in NAMING else []))
        if not edge:
            raise origin.error(line, "this row names no node. Fill it in, or remove it.")
    if inner:
        origin.say(f"Names in one cell are separated by {SEPARATORS[inner]}.")
    if weight is None or not body:
        return list(edges.values()), None
    origin.say(f"Weights come from {titles[weight]!r}.")
    column = pd.Series({line: cells[weight] for line, cells in body}, dtype=object)
    weights: dict[str | int, float] = {}
    for (line, value), own in zip(as_numbers(column, origin).items(), keys, strict=True):
        if not 0 < value < math.inf:
            raise origin.error(line, f"the weight {column[line]!r} is no positive number. Mend it.")
        if weights.setdefault(own, value) != value:
            raise origin.error(line, f"{own!r} had another weight above. Give it only one.")
    if "".join(edge).lower() == "total" and math.isclose(2 * value, sum(weights.values())):
        raise origin.error(line, "this is a row of totals, not a hyperedge. Remove it.")
    return list(edges.values()), list(weights.values())


def _refuse_doubtful(origin: Origin, rows: list[Row]) -> None:
    """Stop unless every cell can be taken for a node."""
    first, *rest = lines = [list(filter(None, row.cells)) for row in rows]
    names, shown = set().union(*rest), repr(", ".join(first)[:60])
    skip = "a line to pass over", {"skip": int(rows[0].line)}

    def ask(problem: str, *choices: Choice) -> None:
        raise origin.error(rows[0].line, problem, *choices, header={False: "a hyperedge a line"})

    entries = {cell.lower() for row in rows[1:] for cell in row.cells[1:]}
    if rows[2:] and all(row.cells[2:] for row in rows) and entries <= {"", "0", "1", *MARKS}:
        ask("this looks like an incidence matrix. If so, list it under the titles 'edge,node'.")
    is_numbered = len(rest) > 1 and all(map(str.isdecimal, names))
    if is_numbered and first == [str(len(rest)), max(names, key=float)]:  # as in hMETIS
        ask("this could be a hyperedge, or the numbers of hyperedges and nodes.", skip)
    if _start_with_labels(rows):
        ask(f"{first[0]!r} could name the hyperedge. If so, add the titles 'edge' and 'node'.")
    if names.isdisjoint(first) and _starts_with_title(rows, first, names):
        ask(f"{shown} could be a title or a hyperedge.", skip)
    if min(map(len, lines)) < 2:
        return
    if names.isdisjoint(first) and all(len(cells) == len(first) for cells in rest):
        sizes = [len(set(column)) for column in zip(*rest, strict=True)]
        if len(names) == sum(sizes) and min(sizes) < len(rest):
            roles = {first[0]: (0, 1), first[1]: (1, 0)}
            by = [(f"groups by {t!r}", {"header": True, "columns": roles[t]}) for t in roles]
            ask(f"{shown} could be the titles of a table of memberships.", *by)
    for side, end, others in [("first", 0, slice(1, None)), ("last", -1, slice(-1))]:
        if all(is_number(cells[end]) and not any(map(is_number, cells[others])) for cells in lines):
            advice = "If it is no node, put it first, under 'weight' or 'edge' and beside 'node'."
            by = [("groups by it", {"columns": (-end, 1 + end)})] * (max(map(len, lines)) == 2)
            ask(f"the {side} cell of each line is its only number. {advice}", *by)


def _start_with_labels(rows: list[Row]) -> bool:
    """Whether each line starts with a label of its own, such as ``e1`` or ``Monday:``."""
    found = re.fullmatch(r".+(:)|(\D+)\d+", rows[0].cells[0])
    if not found or len({row.cells[0] for row in rows}) < len(rows) or (found[2] and len(rows) < 3):
        return False
    is_label = re.compile(".+:" if found[1] else rf"{re.escape(found[2])}\d+").fullmatch
    return all(is_label(c[0]) and any(c[1:]) and not any(map(is_label, c[1:])) for _, c in rows)


def _starts_with_title(rows: list[Row], first: list[str], names: set[str]) -> bool:
    over_numbers = not all(map(is_number, first)) and all(map(is_number, names))
    numbered = all(re.fullmatch(rf"\D+{i + 1}", cell) for i, cell in enumerate(first))
    counts_columns = numbered and first[1:] and not any(words(first[0]) == words(c) for c in names)
    phrase = len(first) == 1 and " " in first[0]
    set_apart = rows[1].line > rows[0].line + 1 and rows[-1].line - rows[1].line == len(rows) - 2
    return bool(over_numbers or counts_columns or phrase or (set_apart and len(rows) > 2))
