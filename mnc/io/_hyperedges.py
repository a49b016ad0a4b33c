"""Finds the hyperedges in rows: one on each, or a table of memberships."""

import math
import re
from collections.abc import Sequence

import pandas as pd

from mnc.io._columns import as_numbers, column_title
from mnc.io._headers import MAX_TITLE_LINES
from mnc.io._hyperedge_doubts import (
    refuse_doubtful,
)
from mnc.io._separators import SEPARATORS
from mnc.io._table import Origin, Row
from mnc.io.titles import NODE_WORDS, SOURCE_WORDS, TARGET_WORDS, distinct_titles, words

MEMBER_WORDS = (NODE_WORDS | SOURCE_WORDS | TARGET_WORDS | {"member", "participant"}) - {"id"}
LIST_WORDS = {f"{word}s" for word in MEMBER_WORDS} | {"people", "vertices", "cast"}
EDGE_WORDS = {"edge", "hyperedge", "group", "team", "paper", "scene", "event", "meeting"}
EDGE_WORDS |= {"edges", "hyperedges"}
# The members of each, and the weights if there are any
Hyperedges = tuple[list[list[str]], list[float] | None]


def from_rows(
    origin: Origin,
    rows: list[Row],
    header: bool | None,
    columns: Sequence[str | int] | None,
    decimal: str | None,
) -> Hyperedges:
    """Return the hyperedges. `columns` are those of the hyperedge and of its member."""
    if columns is not None and header is None:
        header = any(isinstance(column, str) for column in columns) or None
    at = _find_header(rows, header)
    if at is None and columns is None:
        if header is None:
            refuse_doubtful(origin, rows)
        hint = " (for pairs of hyperedge and node, pass columns=(0, 1))" * _all_pairs(rows)
        origin.said.append(f"Every {origin.unit} is a hyperedge{hint}.")
        return [list(filter(None, row.cells)) for row in rows], None
    if at is None:
        titles, body = [""] * max(len(row.cells) for row in rows), rows
    else:
        if rows[at].line > 0:
            origin.said.append(f"{origin.unit.capitalize()} {rows[at].line} is a header.")
        # Files that were joined end to end repeat the header.
        titles = rows[at].cells
        body = [row for row in rows[at + 1 :] if row.cells != titles]
    roles = list(map(_role, titles))
    if columns is not None:
        titles = distinct_titles(titles)
        roles = [role if role == "weight" else "other" for role in roles]
        for role, column in zip(("edge", "node"), columns, strict=True):
            roles[titles.index(column_title(titles, "columns", column))] = role
    return _by_column(origin, titles, roles, body, decimal)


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
        known = len(roles) - roles.count("other")
        if known >= 2 or roles == ["node"] or "list" in roles:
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


def _by_column(
    origin: Origin, titles: list[str], roles: list[str], body: list[Row], decimal: str | None
) -> Hyperedges:
    said = origin.said
    if not {"node", "list"} & set(roles):
        roles = [role.replace("other", "node") for role in roles]
    # A row may run on past the last title, if that is a column of nodes.
    last = max(i for i, title in enumerate(titles) if title)
    open_ended = roles[last] in ("node", "list")
    roles = roles[: last + 1]
    key, weight = (roles.index(role) if role in roles else None for role in ("edge", "weight"))
    unused = [
        t
        for i, t in enumerate(titles[: last + 1])
        if roles[i] not in ("node", "list") and i not in (key, weight)
    ]
    if unused:
        said.append(f"Left out the columns {', '.join(map(repr, unused))}.")
    if key is not None:
        said.append(f"Rows with the same {titles[key]!r} form one hyperedge.")
    lists = [
        cell for row in body for cell, role in zip(row.cells, roles, strict=False) if role == "list"
    ]
    inner = next((mark for mark in ";|," if any(mark in cell for cell in lists)), None)
    spaced = not any(any(row.cells[last + 1 :]) for row in body)
    if key is not None and len({tuple(row.cells[key : key + 1]) for row in body}) < len(body):
        spaced = False  # A row for each member, whose name may hold spaces
    edges: dict[str | int, list[str]] = {}
    keys = []
    for line, cells in body:
        cells = cells + [""] * (len(roles) - len(cells))
        if not open_ended and any(cells[last + 1 :]):
            raise origin.error(line, "more cells than titles. Give every column a title.")
        if key is not None and not cells[key]:
            raise origin.error(line, f"{titles[key]!r} is empty. Fill it in on every row.")
        keys.append(line if key is None else cells[key])
        edge = edges.setdefault(keys[-1], [])
        for i, cell in enumerate(cells):
            role = roles[i] if i <= last else "node"
            if role == "list" and (inner or spaced):
                edge += filter(None, map(str.strip, cell.split(inner)))
            elif role in ("node", "list") and cell:
                edge.append(cell)
        if not edge:
            raise origin.error(line, "this row names no node. Fill it in, or remove it.")
    if lists and (inner or spaced):
        said.append(f"Names in one cell are separated by {SEPARATORS[inner or ' ']}.")
    if weight is None or not body:
        return list(edges.values()), None
    said.append(f"Weights come from {titles[weight]!r}.")
    column = pd.Series({row.line: "".join(row.cells[weight : weight + 1]) for row in body})
    weights = _weights(origin, column, keys, decimal)
    named_total = [name.lower() for name in edge] == ["total"]
    if named_total and math.isclose(2 * weights[-1], sum(weights)):
        raise origin.error(body[-1].line, "this is a row of totals, not a hyperedge. Remove it.")
    return list(edges.values()), weights


def _weights(
    origin: Origin, column: pd.Series, keys: list[str | int], decimal: str | None
) -> list[float]:
    """Return a weight per hyperedge, from a column that is indexed by line."""
    found: dict[str | int, float] = {}
    for (line, value), key in zip(as_numbers(column, origin, decimal).items(), keys, strict=True):
        if not 0 < value < float("inf"):
            raise origin.error(
                line, f"the weight {column[line]!r} is no positive number. Correct it."
            )
        if found.setdefault(key, value) != value:
            raise origin.error(
                line, f"{key!r} had another weight above. Give a hyperedge one weight."
            )
    return list(found.values())
