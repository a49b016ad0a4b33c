"""Finds how a text table is laid out: its separator, and which lines are comments."""

import csv
import re
from collections import Counter
from itertools import islice

from mnc.core.errors import InputError
from mnc.io.origin import Origin
from mnc.io.titles import has_ends

MAX_COLUMNS, SAMPLE_LINES = 10_000, 200
# When two separators fit equally well, the later one is likelier to be part of a name or number.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
WITH_DECIMAL_COMMA = re.compile(r"\s*[^\s,;]+ +[^\s,;]+ +-?\d+(,\d+)?\s*")
QUOTED_CELL = r'[,;\t]"(?:[^"]++|"")*+"(?=[,;\t\n])'


def first_lines(text: str) -> list[str]:
    """Return the first lines that are not blank."""
    lines = (match[0] for match in re.finditer(r"[^\n]+", text) if not match[0].isspace())
    return list(islice(lines, SAMPLE_LINES))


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
    if all(map(WITH_DECIMAL_COMMA.fullmatch, lines[1:] or lines)):
        return " "
    fits = {separator: fit(separator) for separator in SEPARATORS}
    # Titles and broken rows spoil a fit, and names may hold spaces: spaces are the last resort.
    everywhere = [s for s in SEPARATORS if fits[s] > 0.5 and all(s in line for line in lines)]
    best = max(list(SEPARATORS)[:-1], key=lambda s: (s in everywhere, fits[s]))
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


def blank_comments(origin: Origin, text: str) -> str:
    """Move comment lines to `origin`. By default they start with # or %, unless names do."""
    if not isinstance(markers := origin.options.comments, str | None):
        raise InputError(f"comments must be characters, such as '#' or '', not {markers!r}.")

    def blank(match: re.Match[str]) -> str:
        origin.comments += filter(None, [match[1]])
        return "\n" if match[1] else match[0]

    def take_out(pattern: str, text: str) -> str:
        comment = rf"\n[ \t]*({pattern}.*)"
        if '"' in text and re.search(comment, text):  # A line inside a quoted cell is no comment.
            comment += f"|{QUOTED_CELL}"
        return re.sub(comment, blank, "\n" + text)[1:]

    if markers is not None:
        return take_out(f"[{re.escape(markers)}]", text) if markers else text
    # A spreadsheet puts a comment that holds a comma in quotes.
    if top := re.match(r'(?:\s*+(?:"[#%] |[#%](?!\w)).*)+', text):
        text = take_out('"?[#%]', top[0]) + text[top.end() :]
    if "#" not in text and "%" not in text:
        return text
    text = take_out(r"[#%](?!\w)", text)
    glued = re.findall(r"\n([#%]\w.*)", "\n" + text)
    if not glued or re.search(r"[,;|\t ]\"?[#%]\w", text):
        return text
    plain = [line for line in first_lines(text) if line[0] not in "#%"]
    separator = find_separator(plain or glued)
    rows = [cells_of(line, separator) for line in plain]
    is_error = re.match(r"#[A-Z/0]+[!?]|#N/A", glued[0])  # A spreadsheet's, as in #REF!
    numbered = rows[1:] and all(row[0].isdigit() for row in rows[1:]) and not is_error
    for line in glued[:SAMPLE_LINES]:
        row = cells_of(line, separator)
        titles = line is glued[0] and has_ends([row[0][1:], *row[1:]])  # as in "#source,target"
        if not (numbered or titles) and (not rows or len(row) == len(rows[-1])):
            raise ask_about_comment(origin, text, line)
    return take_out("[#%]", text)


def ask_about_comment(origin: Origin, text: str, line: str) -> InputError:
    """Return the error for a line such as ``#cats,dogs``."""
    problem = f"{line[:60]!r} could be a comment, or a row whose first name starts with {line[0]}."
    number = text.count("\n", 0, text.find(line)) + 1
    return origin.error(number, problem, comments={line[0]: "a comment", "": "a row"})
