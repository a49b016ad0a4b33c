"""Splits text into a table of cells."""

import re
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from mnc.core.arguments import MAX_EDGES
from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.io._columns import is_number
from mnc.io._comments import blank_comments
from mnc.io._parse import parse_columns
from mnc.io._separators import (
    MAX_COLUMNS,
    SEPARATORS,
    cells_of,
    find_separator,
    first_lines,
)
from mnc.io._table import Origin, Table, plain_spaces, tabulate, unguarded
from mnc.io._typed import WITH_DICT, as_plain_rows, spread_dicts


def edge_table(
    origin: Origin, text: str, *, separator: str | None, comments: str | None, skip: int
) -> Table:
    """Split an edge list or a matrix, which may also be typed with arrows or brackets."""
    cut_off, arrows = not text.endswith("\n"), False
    text, found, remarks = delimited(origin, text, separator, comments, skip)
    skipped, sample = len(remarks), first_lines(text)
    if all(WITH_DICT.fullmatch(line.strip()) for line in sample):
        text, titles = spread_dicts(origin, text)
        found, remarks = "\t", [*remarks, "# " + "\t".join(titles)]
        origin.said.append("It is networkx's edge list.")
    else:
        if separator is None:
            plain, arrows = as_plain_rows(text, sample)
            text, found = plain, found if plain is text else find_separator(first_lines(plain))
        if found == " " and comments is None and " # " in text and '"' not in text:
            text, at_ends = re.subn(r" # .*", "", text)
            skipped += at_ends
        origin.said.append(f"Cells are separated by {SEPARATORS.get(found, repr(found))}.")
    if skipped:
        origin.said.append(f"Skipped {plural(skipped, 'comment')}.")
    return replace(split(origin, text, found), comments=remarks, arrows=arrows, cut_off=cut_off)


def delimited(
    origin: Origin, text: str, separator: str | None, comments: str | None, skip: int
) -> tuple[str, str, list[str]]:
    """Return the text with its comments blanked, its separator and the comments."""
    if not isinstance(comments, str | None):
        raise InputError(f"comments must be characters, such as '#' or '', not {comments!r}.")
    # Lines are blanked, never removed, so that errors can give their numbers.
    text = plain_spaces(text)
    if skip:
        text = "\n" * min(skip, len(text)) + "".join(text.split("\n", skip)[skip:])
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's own hint
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    if "```" in text or "---" in text[:2000]:  # Markdown's fences, and the rule under a header
        text = re.sub(r"(?m)^(```\w*|[ |:]*+-{3,}+[ |:-]*+)$", "", text)
    text, remarks = blank_comments(text, comments, origin.name)
    sample = first_lines(text)
    if not sample:
        raise InputError(
            f"{origin.name} is empty, or holds only comments. Check that it was saved whole."
        )
    separator = separator or find_separator(sample)
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"separator must be one character, such as ',', not {separator!r}.")
    return text, separator, remarks


def _lacks_corner(sample: list[str], rows: list[list[str]]) -> bool:
    """Whether rows start with a number that has no title, as R's write.table leaves them."""
    if len(rows) < 2 or any(len(row) != len(rows[0]) + 1 for row in rows[1:]):
        return False
    firsts = [row[0] for row in rows[1:]]
    if not all(map(str.isdecimal, firsts)) or len(set(firsts)) < len(firsts) or len(rows[0]) < 2:
        return False
    if any(map(is_number, rows[0])) or not all(rows[0]) or not all(row[-1] for row in rows):
        return False
    serial = firsts in ([str(i + start) for i in range(len(firsts))] for start in (0, 1))
    set_apart = sample[0][0] == " " or not is_number(rows[1][1])
    return sample[1][0] == '"' or (serial and set_apart)


def split(origin: Origin, text: str, separator: str) -> Table:
    """Return the cells, without empty rows and columns."""
    sample = first_lines(text)
    rows = [cells_of(line, separator) for line in sample]
    if _lacks_corner(sample, rows):
        text = text.replace(sample[0], f'""{separator}{sample[0]}', 1)
    width, height = max(map(len, rows)), text.count("\n")
    if width > MAX_COLUMNS or height > MAX_EDGES:
        raise InputError(
            f"{origin.name} is past the limit of {MAX_COLUMNS:,} columns and {MAX_EDGES:,} lines. "
            "Keep only those you need."
        )
    if width * height > 2 * len(text) + 10**7:  # pandas would pad every row to this width.
        widest = sample[[len(row) for row in rows].index(width)]
        line = text.count("\n", 0, text.index(widest)) + 1
        raise origin.error(line, f"{width:,} cells, far more than the other rows. Correct it.")
    longest = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    columns = parse_columns(origin, text, separator, longest)
    lines = np.arange(1, len(columns[0][0]) + 1)
    if '"' in text and height > len(lines) - (not text.endswith("\n")):  # Some cells span lines.
        inner = sum(np.array([t.count("\n") for t in texts])[codes] for codes, texts in columns)
        lines += np.cumsum(inner) - inner
    table = tabulate(origin, columns, lines)
    table.texts = unguarded(origin, table.texts)
    return table[:, table.codes.any(axis=0)]
