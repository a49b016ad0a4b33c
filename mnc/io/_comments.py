"""Tells comment lines from rows whose first name starts with # or %."""

import re

from mnc.core.errors import InputError
from mnc.io._separators import (
    SAMPLE_LINES,
    cells_of,
    find_separator,
    first_lines,
)
from mnc.io.titles import named_ends

QUOTED_CELL = r'[,;\t]"(?:[^"]++|"")*+"(?=[,;\t\n])'


def blank_comments(text: str, markers: str | None, name: str) -> tuple[str, list[str]]:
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
    plain = [line for line in first_lines(text) if line[0] not in "#%"]
    separator = find_separator(plain or glued)
    rows = [cells_of(line, separator) for line in plain]
    numbered = rows[1:] and all(row[0].isdigit() for row in rows[1:])
    for line in glued[:SAMPLE_LINES]:
        row = cells_of(line, separator)
        titles = line is glued[0] and named_ends([row[0][1:], *row[1:]])  # as in "#source,target"
        if not (numbered or titles) and (not rows or len(row) == len(rows[-1])):
            raise InputError(
                f"{name}: the line {line[:60]!r} could be a comment or a row whose first name "
                f"starts with {line[0]}. Pass comments={line[0]!r} or comments=''."
            )
    return take_out("[#%]", text), remarks
