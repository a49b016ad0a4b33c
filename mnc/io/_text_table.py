"""Splits text into cells, finding its separator and its comments."""

import csv
import re
from collections import Counter
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from mnc.core.arguments import MAX_EDGES
from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.io._columns import is_number
from mnc.io._parse import parse_columns
from mnc.io._table import Origin, Table, plain_spaces, tabulate, unguarded
from mnc.io._typed import WITH_DICT, as_plain_rows, spread_dicts
from mnc.io.titles import named_ends

MAX_COLUMNS = 10_000
SAMPLE_LINES = 200
# When two separators fit equally well, the later one is likelier to be part of a name or number.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
QUOTED_CELL = r'[,;\t]"(?:[^"]++|"")*+"(?=[,;\t\n])'


def edge_table(
    origin: Origin, text: str, *, separator: str | None, comments: str | None, skip: int
) -> Table:
    """Split an edge list or a matrix, which may also be typed with arrows or brackets."""
    cut_off, arrows = not text.endswith("\n"), False
    text, found, remarks = delimited(origin, text, separator, comments, skip)
    skipped, sample = len(remarks), _sample(text)
    if all(WITH_DICT.fullmatch(line.strip()) for line in sample):
        text, titles = spread_dicts(origin, text)
        found, remarks = "\t", [*remarks, "# " + "\t".join(titles)]
        origin.said.append("It is networkx's edge list.")
    else:
        if separator is None:
            plain, arrows = as_plain_rows(text, sample)
            text, found = plain, found if plain is text else _find_separator(_sample(plain))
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
    text, remarks = _blank_comments(text, comments, origin.name)
    sample = _sample(text)
    if not sample:
        raise InputError(
            f"{origin.name} is empty, or holds only comments. Check that it was saved whole."
        )
    separator = separator or _find_separator(sample)
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"separator must be one character, such as ',', not {separator!r}.")
    return text, separator, remarks


def _blank_comments(text: str, markers: str | None, name: str) -> tuple[str, list[str]]:
    """Take out comment lines. By default they start with # or %, unless names do (#hashtags)."""
    remarks: list[str] = []

    def blank(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        remarks.append(match[1])
        return "\n"

    def take_out(pattern: str, text: str) -> str:
        comment = rf"\n[ \t]*({pattern}.*)"
        # A line inside a quoted cell is no comment.
        if '"' in text and re.search(comment, text):
            comment += f"|{QUOTED_CELL}"
        return re.sub(comment, blank, "\n" + text)[1:]

    if markers is not None:
        return (take_out(f"[{re.escape(markers)}]", text) if markers else text), remarks
    if "#" not in text and "%" not in text:
        return text, remarks
    # A spreadsheet puts a comment that holds a comma in quotes.
    if top := re.match(r'(?:\s*+(?:"[#%] |[#%](?!\w)).*)+', text):
        text = take_out('"?[#%]', top[0]) + text[top.end() :]
    if "#" not in text and "%" not in text:
        return text, remarks
    text = take_out(r"[#%](?!\w)", text)
    glued = re.findall(r"\n([#%]\w.*)", "\n" + text)
    if not glued or re.search(r"[,;|\t ]\"?[#%]\w", text):
        return text, remarks
    plain = [line for line in _sample(text) if line[0] not in "#%"]
    separator = _find_separator(plain or glued)
    rows = [_split(line, separator) for line in plain]
    numbered = rows[1:] and all(row[0].isdigit() for row in rows[1:])
    for line in glued[:SAMPLE_LINES]:
        row = _split(line, separator)
        titles = line is glued[0] and named_ends([row[0][1:], *row[1:]])  # as in "#source,target"
        if not (numbered or titles) and (not rows or len(row) == len(rows[-1])):
            raise InputError(
                f"{name}: the line {line[:60]!r} could be a comment or a row whose first name "
                f"starts with {line[0]}. Pass comments={line[0]!r} or comments=''."
            )
    return take_out("[#%]", text), remarks


def _sample(text: str) -> list[str]:
    lines = (match[0] for match in re.finditer(r"[^\n]+", text) if not match[0].isspace())
    return [line for _, line in zip(range(SAMPLE_LINES), lines, strict=False)]


def _split(line: str, separator: str) -> list[str]:
    line = line[: 50 * MAX_COLUMNS]
    if separator == " ":
        line = line.replace("\t", " ").strip()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # One cell is longer than the csv module allows.
        cells = line.split(separator)
    return list(map(str.strip, cells))


def _find_separator(lines: list[str]) -> str:
    """Choose the separator that splits the lines into several cells most evenly."""

    def fit(separator: str) -> float:
        # Two filled cells need not be the first two: a matrix may leave its zeros out.
        widths = Counter(min(2, sum(map(bool, _split(line, separator)))) for line in lines)
        return widths[2] / max(1, widths[1] + widths[2])

    lines = [line[:2000] for line in lines]
    if all(
        re.fullmatch(r"\s*[^\s,;]+ +[^\s,;]+ +-?\d+(,\d+)?\s*", line) for line in lines[1:] or lines
    ):
        return " "  # The commas are decimal commas.
    fits = {separator: fit(separator) for separator in SEPARATORS}
    # Titles and broken rows spoil a fit, and names may hold spaces: spaces are the last resort.
    best = max(list(SEPARATORS)[:-1], key=fits.__getitem__)
    if fits[best] == 0:
        return " " if fits[" "] else ","
    mostly_spaces = fits[" "] > fits[best] and (best == "\t" or best not in lines[-1])
    evenly = Counter(len(line.split()) for line in lines).most_common(1)[0][1] > len(lines) / 2
    if best == "\t":  # Rows of a spreadsheet all have a tab, and their names may hold spaces.
        tabbed = [len(line.split()) for line in lines if "\t" in line]
        evenly = evenly and len(tabbed) < len(lines) and len(set(tabbed)) == 1
    # KONECT has a tab between some cells and a space between others.
    numbers = all(re.fullmatch(r"[-+\d.eE \t]+", line) for line in lines)
    mixed = numbers and all(re.match(r"\s*\d+(\t\d+ | \d+\t)", line) for line in lines)
    return " " if mixed or (mostly_spaces and evenly) else best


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
    sample = _sample(text)
    rows = [_split(line, separator) for line in sample]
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
