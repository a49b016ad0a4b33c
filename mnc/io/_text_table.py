"""Splits a text file into cells that stay text and remember their line numbers."""

import csv
import io
import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.io._typed import as_plain_rows

PathLike: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 2**30
MAX_COLUMNS = 1000
SAMPLE_LINES = 200
# When two separators fit equally well, the later one is likelier to be part of a name or number.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}


@dataclass
class TextTable:
    """The non-empty rows of a file, indexed by line number. A missing cell is an empty string."""

    name: str
    cells: pd.DataFrame
    separator: str
    comments: list[str] = field(default_factory=list)
    arrows: bool = False

    def error(self, line: int, problem: str) -> InputError:
        """Return an error that points at a line of the file."""
        return InputError(f"{self.name}, line {line}: {problem}")


def read_table(
    path: PathLike, *, separator: str | None, comments: str | None, skip: int, encoding: str
) -> TextTable:
    """Read a delimited text file, finding the separator and the comments unless they are given."""
    name, text, found, remarks = read_delimited(
        path, separator=separator, comments=comments, skip=skip, encoding=encoding
    )
    arrows = False
    if separator is None:
        plain, arrows = as_plain_rows(text, _sample(text))
        text, separator = plain, found if plain is text else _find_separator(_sample(plain))
    width = max(len(_split(line, separator)) for line in _sample(text))
    cells = _cells(text, separator, width, name)
    if cells.empty:
        raise InputError(f"{name} has only empty cells. Check that it was saved whole.")
    return TextTable(name, cells, separator, remarks, arrows)


def read_delimited(
    path: PathLike, *, separator: str | None, comments: str | None, skip: int, encoding: str
) -> tuple[str, str, str, list[str]]:
    """Return a file's name, its text with comments blanked, its separator and the comments."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Expected the path of a file, not {type(path).__name__}.")
    name = Path(path).name
    # Lines are blanked, never removed, so that errors can give their numbers.
    text = _read_text(Path(path).expanduser(), encoding)
    if skip:
        text = "\n" * min(skip, len(text)) + "".join(text.split("\n", skip)[skip:])
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's own hint
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    text, remarks = _blank_comments(text, comments, name)
    sample = _sample(text)
    if not sample:
        raise InputError(f"{name} is empty, or holds only comments. Check that it was saved whole.")
    separator = separator or _find_separator(sample)
    if not isinstance(separator, str) or len(separator) != 1:
        raise InputError(f"separator must be one character, such as ',', not {separator!r}.")
    return name, text, separator, remarks


def _read_text(path: Path, encoding: str) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path.name} is larger than the limit of 1 GB. Read a part of it.")
        text = path.read_text(encoding=encoding)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except (UnicodeError, LookupError):
        raise InputError(
            f"{path.name} is not text in the encoding {encoding!r}. Save it as CSV in UTF-8, "
            "or name its encoding, such as encoding='cp1252' or encoding='utf-16'."
        ) from None
    if "\0" in text:
        raise InputError(
            f"{path.name} is not plain text. Save it as CSV in UTF-8, or try encoding='utf-16-le'."
        )
    # A no-break space looks like a space, and would split one node into two.
    return text.replace("\xa0", " ").replace("\u202f", " ")


def _blank_comments(text: str, markers: str | None, name: str) -> tuple[str, list[str]]:
    """Take out comment lines. By default they start with # or %, unless names do (#hashtags)."""
    remarks: list[str] = []

    def blank(match: re.Match[str]) -> str:
        remarks.append(match[1])
        return "\n"

    def take_out(pattern: str, text: str) -> str:
        return re.sub(rf"\n[ \t]*({pattern}.*)", blank, "\n" + text)[1:]

    if markers is not None:
        return (take_out(f"[{re.escape(markers)}]", text) if markers else text), remarks
    if "#" not in text and "%" not in text:
        return text, remarks
    text = take_out(r'(?:[#%]|"[#%](?= ))(?!\w)', text)
    glued = re.findall(r"(?m)^[#%]\w.*", text)
    if not glued or re.search(r"[,;|\t ]\"?[#%]\w", text):
        return text, remarks
    plain = [line for line in _sample(text) if line[0] not in "#%"]
    separator = _find_separator(plain or glued)
    rows = [_split(line, separator) for line in plain]
    numbered = rows[1:] and all(row[0].isdigit() for row in rows[1:])
    for line in glued[:SAMPLE_LINES]:
        row = _split(line, separator)
        if not numbered and (not rows or len(row) == len(rows[-1])):
            raise InputError(
                f"{name}: the line {line[:60]!r} could be a comment or a row whose first name "
                f"starts with {line[0]}. Pass comments={line[0]!r} or comments=''."
            )
    return take_out("[#%]", text), remarks


def _sample(text: str) -> list[str]:
    lines = (match[0] for match in re.finditer(r"[^\n]+", text) if not match[0].isspace())
    return [line for _, line in zip(range(SAMPLE_LINES), lines, strict=False)]


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = line.replace("\t", " ").strip()
    line = line[: csv.field_size_limit()]
    return [
        cell.strip()
        for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    ]


def _find_separator(lines: list[str]) -> str:
    """Choose the separator that splits the lines into several cells most evenly."""

    def fit(separator: str) -> float:
        widths = Counter(sum(map(bool, _split(line, separator)[:2])) for line in lines)
        return widths[2] / max(1, widths[1] + widths[2])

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
    return " " if mostly_spaces and evenly else best


def _cells(text: str, separator: str, width: int, name: str) -> pd.DataFrame:
    if width > MAX_COLUMNS:
        raise InputError(f"{name} has over {MAX_COLUMNS:,} columns. Keep only those you need.")
    try:
        cells = pd.read_csv(
            # A first row of full width tells pandas how many columns to expect.
            io.StringIO(separator.join("x" * (width + 1)) + "\n" + text),
            sep=r"\s+" if separator == " " else separator,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if ragged := re.search(r"in line (\d+), saw (\d+)", str(error)):
            problem = f"line {int(ragged[1]) - 1}: {ragged[2]} cells, more than the rows above."
            raise InputError(f"{name}, {problem} Put names with a separator in quotes.") from None
        opened = re.search(r"at row (\d+)", str(error))
        where = f", line {opened[1]}" if opened else ""
        raise InputError(f"{name}{where}: a quote is never closed. Close or remove it.") from None
    stripped = np.array([list(map(str.strip, cells[c].to_numpy()[1:])) for c in cells], object).T
    filled = stripped != ""
    rows = np.flatnonzero(filled.any(axis=1))
    return pd.DataFrame(stripped[rows][:, filled.any(axis=0)], index=rows + 1, dtype=object)
