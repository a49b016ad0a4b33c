"""Splits text into cells: a table, or rows of any length."""

import csv
import io
import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import MAX_EDGES
from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.io.origin import ADJACENCY_LIST, Origin
from mnc.io.tables import layout
from mnc.io.tables.cells import counts_up, is_number, plain_spaces
from mnc.io.tables.layout import MAX_COLUMNS, SEPARATORS, find_separator, first_lines
from mnc.io.tables.table import Row, Table, tabulate
from mnc.io.tables.typed import WITH_DICT, as_plain_rows, inner_lists, spread_dicts

MAX_FIXED_BYTES = 64
AS_TYPED = {"header": None, "na_filter": False, "skip_blank_lines": False, "skipinitialspace": True}
Coded = tuple[np.ndarray, Any]


def edge_table(origin: Origin, text: str) -> Table:
    """Split an edge list or a matrix, which may also be typed with arrows or brackets."""
    if re.match(r"\s*+\[\s*+\[\s*+[-\d]", text):  # Rows of numbers, as JSON or NumPy has them
        text = "\n".join([*inner_lists(origin, text), ""])
    cut_off, arrows, options = not text.endswith("\n"), False, origin.options
    text, found = delimited(origin, text)
    if all(WITH_DICT.fullmatch(line.strip()) for line in first_lines(text)):
        origin.say("It is networkx's edge list.")
        return split(origin, spread_dicts(origin, text), "\t")
    if options.separator is None:
        plain, arrows = as_plain_rows(text, first_lines(text))
        text, found = plain, found if plain is text else find_separator(first_lines(plain))
    may_remark = found == " " and options.comments is None and "#" in text and '"' not in text
    text, at_ends = re.subn(r" # .*", "", text) if may_remark else (text, 0)
    _mention_layout(origin, found, at_ends)
    return replace(split(origin, text, found), arrows=arrows or None, cut_off=cut_off)


def _mention_layout(origin: Origin, separator: str, more_comments: int = 0) -> None:
    origin.say(f"Cells are separated by {SEPARATORS.get(separator, repr(separator))}.")
    if count := len(origin.comments) + more_comments:
        origin.say(f"Skipped {plural(count, 'comment')}.")


def delimited(origin: Origin, text: str) -> tuple[str, str]:
    """Return the text and its separator. Lines that are no rows stay, blank, for their numbers."""
    separator, skip, text = origin.options.separator, origin.options.skip, plain_spaces(text)
    if skip:
        text = "\n" * min(skip, len(text)) + "".join(text.split("\n", skip)[skip:])
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's own hint
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    if "`" in text or "---" in text[:2000] or "rows)" in text[-9:]:  # as in Markdown and psql
        text = re.sub(r"(?m)^(```\w*|[ |:]*+-{3,}+[ |:+-]*+|\(\d+ rows\))$", "", text)
    if not (sample := first_lines(text := layout.blank_comments(origin, text))):
        raise origin.refusal("is empty, or has only comments. Check that it is whole.")
    separator = separator or find_separator(sample)
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"separator must be one character, such as ',', not {separator!r}.")
    return text, separator


def _lacks_corner(sample: list[str], rows: list[list[str]]) -> bool:
    """Whether rows start with a number that has no title, as R's write.table leaves them."""
    if len(rows) < 2 or any(len(row) != len(rows[0]) + 1 for row in rows[1:]):
        return False
    firsts = [row[0] for row in rows[1:]]
    if not all(map(str.isdecimal, firsts)) or len(set(firsts)) < len(firsts) or len(rows[0]) < 2:
        return False
    if any(map(is_number, rows[0])) or not all(rows[0]) or not all(row[-1] for row in rows):
        return False
    set_apart = sample[0][0] == " " or not is_number(rows[1][1])
    return sample[1][0] == '"' or (counts_up(firsts) and set_apart)


def split(origin: Origin, text: str, separator: str) -> Table:
    """Return the cells, without empty rows and columns."""
    sample = first_lines(text)
    rows = [layout.cells_of(line, separator) for line in sample]
    if _lacks_corner(sample, rows):
        text = text.replace(sample[0], f'""{separator}{sample[0]}', 1)
    width, height = max(map(len, rows)), text.count("\n")
    if width > MAX_COLUMNS or height > MAX_EDGES:
        limit = f"{MAX_COLUMNS:,} columns and {MAX_EDGES:,} lines"
        raise origin.refusal(f"is past the limit of {limit}. Keep only those you need.")
    if width * height > 2 * len(text) + 10**7:  # pandas would pad every row to this width.
        widest = sample[[len(row) for row in rows].index(width)]
        line = text.count("\n", 0, text.index(widest)) + 1
        raise origin.error(line, f"{width:,} cells, far more than the other rows.", ADJACENCY_LIST)
    longest = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    columns = _parse_columns(origin, text, separator, longest)
    lines = np.arange(1, len(columns[0][0]) + 1)
    if '"' in text and height > len(lines) - (not text.endswith("\n")):  # Some cells span lines.
        inner = sum(np.array([t.count("\n") for t in texts])[codes] for codes, texts in columns)
        lines += np.cumsum(inner) - inner
    table = tabulate(origin, columns, lines)
    return table[:, table.codes.any(axis=0)]


def _parse_columns(origin: Origin, text: str, separator: str, longest: list[int]) -> list[Coded]:
    """Return each column as codes and distinct texts. `longest` estimates the cells' lengths."""
    if not separator.isascii():  # The fast parser takes one byte.
        text, separator = text.replace(separator, "\x1f"), "\x1f"
    # Cells of a fixed size parse ten times as fast as strings, and hash as whole numbers.
    sizes = [8 * (length * 5 // 32 + 1) for length in [*longest, 0]]
    # A first row of full width tells pandas how many columns to expect.
    content = (separator.join("x" * len(sizes)) + "\n" + text).encode()
    height = int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n")))
    room = min(MAX_FIXED_BYTES, 8 + 16 * len(text) // (len(sizes) * height))
    types = {i: f"S{size}" if size <= room else object for i, size in enumerate(sizes)}
    columns = _parse(origin, content, separator, types)
    fixed = [i for i in types if types[i] is not object]
    # A cell that fills its size may have been cut.
    if cut := [i for i in fixed if columns[i].view(np.uint8)[sizes[i] - 1 :: sizes[i]].any()]:
        columns = _parse(origin, content, separator, types | dict.fromkeys(cut, object))
    return [_factorize(columns.pop(i)) for i in types]


def _parse(origin: Origin, content: bytes, separator: str, types: Any) -> dict[int, np.ndarray]:
    try:
        sep = r"\s+" if separator == " " else separator
        frame = pd.read_csv(io.BytesIO(content), sep=sep, dtype=types, low_memory=False, **AS_TYPED)
    except pd.errors.ParserError as error:
        if ragged := re.search(r"in line (\d+), saw (\d+)", str(error)):
            problem = f"{ragged[2]} cells, more than the rows above. Quote names with a separator."
            raise origin.error(int(ragged[1]) - 1, problem, ADJACENCY_LIST) from None
        opened = re.search(r"at row (\d+)", str(error))
        line = int(opened[1]) if opened else 1
        raise origin.error(line, "a quote is never closed. Close or remove it.") from None
    return {i: np.ascontiguousarray(frame[i].to_numpy()[1:], kind) for i, kind in types.items()}


def _factorize(cells: np.ndarray) -> Coded:
    if cells.dtype == object:
        return pd.factorize(cells)
    first, *rest = cells.view(np.int64).reshape(len(cells), -1).T
    codes = pd.factorize(first, size_hint=1024)[0]  # A small hash table stays in the cache.
    for piece in filter(np.any, rest):
        half = pd.factorize(piece)[0] if (piece >> 32).any() else piece
        codes = pd.factorize(codes << 32 | half, size_hint=1024)[0]
    examples = np.empty(codes.max() + 1, np.int64)
    examples[codes] = np.arange(len(codes))
    return codes, b"\0".join(cells[examples].tolist()).decode().split("\0")


def text_rows(origin: Origin, text: str) -> list[Row]:
    """Split text into rows of any length, as hyperedges and adjacency lists have."""
    if inner := inner_lists(origin, text):
        text = "".join(f"[{row}]\n" for row in inner)
        origin.settled(separator=origin.options.separator or ",")
    whole, (text, separator) = text, delimited(origin, text)
    # Those guesses rely on rows of equal length, which hyperedges need not have.
    if re.search(r"[^\d\s,;|]", text):  # Numbers hold neither spaces nor comment marks.
        mark = re.search(r"\S *+([\t;,|]) *+\S", text) if separator == " " else None
        if mark and origin.options.separator is None:
            problem = f"names could be separated by spaces or by {SEPARATORS[mark[1]]}."
            either = {s: f"names between {SEPARATORS[s]}" for s in (mark[1], " ")}
            raise origin.error(text.count("\n", 0, mark.start()) + 1, problem, separator=either)
        glued = [comment for comment in origin.comments if re.match(r"[#%]\w", comment)]
        if glued and origin.options.comments is None:
            raise layout.ask_about_comment(origin, whole, glued[0])
    _mention_layout(origin, separator)
    return _split_ragged(origin, text, separator)


def _split_ragged(origin: Origin, text: str, separator: str) -> list[Row]:
    quote = '"'
    if re.match(r"\s*[\[{(].*[\]})],?[ \t]*(\n|$)", text):  # Printed lists, sets or tuples
        text = re.sub(r"(?m)^[ \t]*[\[{(](.*)[\]})],?[ \t]*$", r"\1", text)
        quote = "'" if text.lstrip().startswith("'") else quote
    lines = io.StringIO(text.replace("\t", " ") if separator == " " else text)
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    rows, line = [], 0
    try:
        for line, raw in enumerate(reader, 1):
            if reader.line_num > line or (raw and "\n" in raw[-1]):
                raise origin.error(line, "a quote is not closed on this line. Close or remove it.")
            if any(cells := list(map(str.strip, raw))):
                rows.append(Row(line, cells))
    except csv.Error:
        raise origin.error(line + 1, "a cell is too long. Check its quotes.") from None
    origin.first_rows = [row.cells for row in rows[:4]]
    return rows
