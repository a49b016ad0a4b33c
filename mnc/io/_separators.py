"""Finds the separator of a text table from its first lines."""

import csv
import re
from collections import Counter

MAX_COLUMNS = 10_000
SAMPLE_LINES = 200
# When two separators fit equally well, the later one is likelier to be part of a name or number.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}


def first_lines(text: str) -> list[str]:
    """Return the first lines that are not blank."""
    lines = (match[0] for match in re.finditer(r"[^\n]+", text) if not match[0].isspace())
    return [line for _, line in zip(range(SAMPLE_LINES), lines, strict=False)]


def cells_of(line: str, separator: str) -> list[str]:
    """Split one line."""
    line = line[: 50 * MAX_COLUMNS]
    if separator == " ":
        line = line.replace("\t", " ").strip()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # One cell is longer than the csv module allows.
        cells = line.split(separator)
    return list(map(str.strip, cells))


def find_separator(lines: list[str]) -> str:
    """Choose the separator that splits the lines into several cells most evenly."""

    def fit(separator: str) -> float:
        # Two filled cells need not be the first two: a matrix may leave its zeros out.
        widths = Counter(min(2, sum(map(bool, cells_of(line, separator)))) for line in lines)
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
