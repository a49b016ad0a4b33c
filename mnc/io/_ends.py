"""Finds the two columns of an edge list that hold the ends of its edges."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.io._columns import column_title, is_number
from mnc.io._headers import WIDEST_EDGE_LIST
from mnc.io._table import Table
from mnc.io.titles import (
    TIME_WORDS,
    is_untitled,
    named_ends,
    named_weight,
    opposite_titles,
    twin_titles,
    words,
)

NODE_TRAITS = {"name", "label", "lat", "lon", "lng", "latitude", "longitude", "x", "y", "age"}


def end_columns(rows: Table, titles: list[str], columns: Sequence[str | int] | None) -> list[int]:
    """Return the positions of the source and the target, and see that every row has both."""
    if columns is None:
        columns = named_ends(titles) or _guess(rows, titles)
    chosen = (
        [titles.index(column_title(titles, "columns", c)) for c in columns]
        if pd.api.types.is_list_like(columns)
        else []
    )
    if len(set(chosen)) != 2 or len(chosen) != 2:
        raise InputError("columns must name two different columns, as in ('from', 'to').")
    incomplete = (rows.codes[:, chosen] == 0).any(axis=1)
    if incomplete.any():
        raise rows.error(
            incomplete.argmax(),
            "an edge needs two names, and this row lacks one. Complete it, pass over a title "
            "with skip=, or list isolated nodes in a second file with nodes=.",
        )
    return chosen


def _guess(rows: Table, titles: list[str]) -> tuple[int, int]:
    """Take the first two columns that can hold names, unless the table speaks against that."""
    if all(map(is_untitled, titles[:2])):
        _refuse_leading_time(rows)
        _refuse_third_name(rows)
        _refuse_wide_log(rows)
        return 0, 1
    # pandas and R write the row numbers first, under no title.
    usable = [
        i
        for i, title in enumerate(titles)
        if (i or not is_untitled(title))
        and not (words(title) and TIME_WORDS.issuperset(words(title)) and titles[i - 1] != "s")
        and (len(title) == 1 or not named_weight([title]))
    ]
    source, target = usable[:2] if len(usable) > 1 else (0, 1)
    if len(titles[target]) > 1 and named_weight([titles[target]]):
        raise InputError(
            f"{rows.origin.name}: {titles[target]!r} cannot be an end of the edges. Title the two "
            "columns of names 'source' and 'target', or pass columns=."
        )
    source, target = _better_pair(rows, titles, source, target)
    _refuse_node_table(rows[:, [source, target]], titles[target])
    _refuse_lists(rows[:, [source, target]], titles[target])
    if len(titles) > 2:
        pair = f"{titles[source]!r} and {titles[target]!r}"
        rows.origin.said.append(f"Edges join {pair} (else pass columns=).")
    return source, target


def _better_pair(rows: Table, titles: list[str], first: int, second: int) -> tuple[int, int]:
    """Prefer two columns that belong together, as in ``match,home_team,away_team``."""
    pairs = opposite_titles(titles) + twin_titles(titles)
    for pair in [(first, second), (second, first)]:
        if pair in pairs:
            return pair
    if rows.width < 3 or len(rows) < 2:
        return first, second
    after, (top,) = (second, second + 1), rows.top(1)
    numbers_rows = pd.Index(rows.codes[:, first]).is_unique and is_number(top[first])
    if numbers_rows and after in pairs and _share_names(rows, *after):
        return after
    if _share_names(rows, first, second):
        return first, second
    pairs += [after] * (numbers_rows and after[1] < rows.width)
    texts = (p for p in pairs if not is_number(top[p[0]] or "0") and _share_names(rows, *p))
    return next(texts, (first, second))


def _refuse_third_name(rows: Table) -> None:
    """Stop where a third column names nodes too, whose edges would be lost."""
    if rows.width < 3 or len(rows) < 3 or any(is_number(row[2]) for row in rows.top(100)):
        return
    third = np.unique(rows.codes[:, 2])
    if np.isin(third, rows.codes[:, :2]).mean() >= 0.5 and len(third) > 1:
        raise rows.error(
            0,
            "the third column names nodes too. Choose the two ends, as in columns=(0, 2). For "
            "groups use mnc.read_hypergraph, and for lists of neighbours networkx.read_adjlist.",
        )


def _refuse_wide_log(rows: Table) -> None:
    """Stop where there are many untitled columns, and nothing speaks for the first two."""
    if rows.width > WIDEST_EDGE_LIST and len(rows) > 2 and not _share_names(rows, 0, 1):
        raise rows.error(
            0,
            f"there are {rows.width} columns without titles, and the first two share no name. "
            "Pass the positions of the two ends, as in columns=(0, 1).",
        )


def _share_names(rows: Table, i: int, j: int) -> bool:
    return bool(np.isin(rows.codes[:, i], rows.codes[:, j]).any())


def _refuse_lists(ends: Table, title: str) -> None:
    """Stop where cells such as "Bob, Cy" list other nodes."""
    top = ends.top(100)
    lists = {i: parts for i, row in enumerate(top) if (parts := re.split("[,;] *", row[1]))[1:]}
    known = set(ends.texts) if lists else set()
    of_nodes = [i for i, parts in lists.items() if known.issuperset(parts)]
    if 2 * len(of_nodes) > len(lists):
        raise ends.error(
            of_nodes[0],
            f"{title!r} lists several nodes in one cell. Give each edge its own row, as pandas' "
            "explode does, or pass columns= if each cell is one name.",
        )


def _refuse_leading_time(rows: Table) -> None:
    """Stop where the second and third columns share their names, and the first counts on."""
    if rows.width < 3 or len(rows) < 10 or not rows.top(1)[0][0][:1].isdigit():
        return
    first, second, third = (np.bincount(c, minlength=len(rows.texts)) > 0 for c in rows.codes.T[:3])

    def overlap(a: np.ndarray, b: np.ndarray) -> float:
        return (a & b).sum() / (a | b).sum()

    in_order = np.count_nonzero(np.diff(rows.codes[:, 0])) < first.sum()
    if in_order and overlap(second, third) > 0.5 and overlap(first, second) < 0.1:
        raise rows.error(
            0,
            "the first column may be a time or a row number, since the next two share their "
            "names. Pass columns=(1, 2) if so, or else columns=(0, 1).",
        )


def _refuse_node_table(ends: Table, title: str) -> None:
    """Stop where each row has a node of its own, beside something that describes it."""
    keys, others = ends.codes.T
    describes = len(ends) > 2 and title.lower() in NODE_TRAITS
    if describes and pd.Index(keys).is_unique and not np.isin(others, keys).any():
        raise InputError(
            f"{ends.origin.name} looks like a table of nodes, with their {title!r}. Pass it as "
            "nodes= beside the edge list or, if its rows are edges, pass columns=(0, 1)."
        )
