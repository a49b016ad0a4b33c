"""Tells a header from a first edge."""

import re

import numpy as np

from mnc.io._columns import is_number
from mnc.io._table import Table
from mnc.io.titles import (
    NODE_WORDS,
    SOURCE_WORDS,
    TARGET_WORDS,
    named_ends,
    named_weight,
    opposite_titles,
    twin_titles,
    words,
)

MAX_TITLE_LINES = 20
# An edge list without titles is seldom wider: two ends, a weight and a time.
WIDEST_EDGE_LIST = 4
SYMBOLS = [["u", "v"], ["i", "j"], ["v1", "v2"], ["n1", "n2"]]


def find_header(table: Table, header: bool | None) -> int | None:
    """Return the position of the header among the rows, or None. Rows above it are a title."""
    if header is False:
        return None
    top = table.top(MAX_TITLE_LINES + 1)
    for position, row in enumerate(top[:-1] or top):
        if sum(map(bool, row)) < 2:
            continue
        if _looks_like_header(row, table[position + 1 :]):
            return position
        if _names_recur(row[:2], table[position + 1 :, :2]):
            break  # An edge already, so the rest are too.
    full = [position for position, row in enumerate(top) if sum(map(bool, row)) > 1]
    if header:
        return full[0] if full else 0
    if not full:
        return None
    row, sample = top[full[0]], top[full[0] + 1 :]
    _refuse_counts(table[full[0] :])
    if _unlike_the_rest(row, sample, table) or _lone_words(table[full[0] :], sample):
        return full[0]
    return None


def _refuse_counts(table: Table) -> None:
    """Stop at a first row such as ``34 78`` that has the numbers of nodes and edges below it."""
    row = list(filter(None, table.top(1)[0]))
    if len(table) > 3 and len(row) > 1 and row[-1] == str(len(table) - 1):
        nodes = len(np.unique(table.codes[1:, :2]))
        if set(row[:-1]) == {str(nodes)}:
            raise table.error(
                0,
                "this could be an edge, or the numbers of nodes and edges. Pass "
                f"skip={table.lines[0]} if it counts them, or else header=False.",
            )


def _lone_words(table: Table, sample: list[list[str]]) -> bool:
    """Whether two words that occur nowhere else, as in "boss,worker", are titles. Ask if unsure."""
    (first,) = table.top(1)
    twins = twin_titles(first)
    i, j = twins[0] if twins else (0, 1)
    row, below = first[i : j + 1], table[1:, i : j + 1]
    names = [name for other in sample for name in other[i : j + 1]]
    if len(sample) < 2 or _names_recur(row, below) or _names_recur(first[:2], table[1:, :2]):
        return False
    if first == list(map(str, range(len(first)))):  # pandas, for a frame without titles
        return not any(map(is_number, names))
    if any(map(is_number, first[2:])):  # It has a weight, as edges do.
        return False
    if twins:
        if any(re.fullmatch(rf"{re.escape(row[0][:-1])}(.|\d+)", name) for name in names):
            return False  # as in "v1,v2 / v3,v4"
        if not row[0][-1].isdigit():
            return True
    elif not all(map(_is_word, row)):
        return False
    elif "_" in row[0] and any(set(words(row[0])) & set(words(name)) for name in names):
        return False  # as in "user_ann,user_bob / user_cy,user_di"
    if set(map(_style, row)).isdisjoint(map(_style, names)):
        return True
    # Among many edges that stand apart, one more is no surprise.
    uses = np.bincount(below.codes.ravel())
    if (uses[below.codes[: len(sample)]] == 1).all(axis=1).any():
        return False
    raise table.error(
        0,
        f"{row[0]!r} and {row[1]!r} occur nowhere else, so this could be a header or an edge. "
        "Pass header=True or header=False.",
    )


def _style(name: str) -> tuple[bool, ...]:
    return name.islower(), name.isupper(), any(map(str.isdigit, name)), len(name) == 1


def _is_word(cell: str) -> bool:
    # Two characters make a word in Chinese.
    return len(cell) > 1 + cell.isascii() and re.sub("[ _]", "", cell).isalpha()


def _looks_like_header(row: list[str], below: Table) -> bool:
    """Whether a row has the titles that people give the two ends of an edge."""
    ends, pair = named_ends(row), [title.lower() for title in row[:2]]
    # These are titles even if a node is called Target.
    if pair == ["source", "target"] or (ends and named_weight(row)):
        return True
    if row[:3] == ["", "0", "1"]:  # pandas, for a frame without titles
        return True
    if pair in SYMBOLS:
        # These are titles unless other nodes have such names: a letter, and perhaps a number.
        sample = [name for other in below[:, :2].top(100) for name in other]
        return not any(re.fullmatch(r"[A-Za-z]\d*", name) for name in sample)
    if ends is None and (opposites := opposite_titles(row)):
        ends = opposites[0]
    elif ends is None:
        known = SOURCE_WORDS | TARGET_WORDS | NODE_WORDS
        if not all(known & set(words(title)) for title in row[:2]):
            return False
        ends = 0, 1
    names = below[:, list(ends)]
    titles = [row[i] for i in ends]
    # In "node1,node2 / node3,node4" and "user_ann,user_bob / user_cy,user_di" all rows are edges.
    stems = set(words(titles[0])) & set(words(titles[1]))
    if len(names) and all(stems & set(words(name)) for name in names.top(1)[0]):
        return False
    # Files that were joined end to end repeat the header.
    others = (names.texts == titles[0])[names.codes[:, 0]]
    others &= (names.texts == titles[1])[names.codes[:, 1]]
    return not _names_recur(titles, names[~others])


def _unlike_the_rest(row: list[str], sample: list[list[str]], table: Table) -> bool:
    """Whether a row is all text, over a column of numbers, and names nothing that recurs."""
    if not sample or any(map(is_number, row)):
        return False
    over_numbers = [
        bool(title) and all(is_number(other[i]) for other in sample) for i, title in enumerate(row)
    ]
    once = all(table[:, :2].uses(name) <= 1 for name in row[:2] if name)
    return once and (any(over_numbers) or not row[0])


def _names_recur(names: list[str], below: Table) -> bool:
    return any(below.uses(name) for name in names if name)
