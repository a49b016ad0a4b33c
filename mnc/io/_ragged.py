"""Splits text into rows of any length, as hyperedges have."""

import csv
import io
import re

from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.io._separators import SEPARATORS
from mnc.io._table import Origin, Row
from mnc.io._text_table import delimited

NESTED_START = r'\s*+\[\s*+([\[(]|\{(?!\s*"[^"]*"\s*:))'
NESTED = {"[": r"\[([^\[\]]*+)\]", "{": r"\{([^{}]*+)\}", "(": r"\(([^()]*+)\)"}


def text_rows(
    origin: Origin, text: str, separator: str | None, comments: str | None, skip: int
) -> tuple[list[Row], list[str]]:
    """Return the rows and the comments."""
    if nested := re.match(NESTED_START, text):  # A printed list of lists, sets or tuples
        inner = re.findall(NESTED[nested[1]], text[nested.start(1) :])
        if not re.search(r"[\]})][\s,]*\]\Z", text.rstrip()[-200:]) or len(inner) != text.count(
            nested[1], nested.start(1)
        ):
            raise InputError(f"{origin.name} has unmatched brackets. Check that it is whole.")
        text = "".join(f"[{' '.join(edge.split())}]\n" for edge in inner)
        separator = separator or ","
    text, found, remarks = delimited(origin, text, separator, comments, skip)
    # These guesses rely on rows of equal length, which hyperedges need not have.
    if re.search(r"[^\d\s,;|]", text):  # Numbers hold neither spaces nor comment marks.
        if not separator and found == " " and (mark := re.search(r"\S *([\t;,|]) *\S", text)):
            raise InputError(
                f"{origin.name}: names could be separated by spaces or by {SEPARATORS[mark[1]]}. "
                f"Pass separator=' ' or separator={mark[1]!r}."
            )
        if comments is None and (glued := [r for r in remarks if re.match(r"[#%]\w", r)]):
            raise InputError(
                f"{origin.name}: the line {glued[0][:60]!r} could be a comment or a hyperedge. "
                f"Pass comments={glued[0][0]!r} or comments=''."
            )
    origin.said.append(f"Cells are separated by {SEPARATORS.get(found, repr(found))}.")
    if remarks:
        origin.said.append(f"Passed over {plural(len(remarks), 'comment line')}.")
    return _split(origin, text, found), remarks


def _split(origin: Origin, text: str, separator: str) -> list[Row]:
    quote = '"'
    if re.match(r"\s*[\[{(].*[\]})],?[ \t]*(\n|$)", text):  # Printed lists, sets or tuples
        text = re.sub(r"(?m)^[ \t]*[\[{(](.*)[\]})],?[ \t]*$", r"\1", text)
        quote = "'" if text.lstrip().startswith("'") else quote
    if separator == " ":
        text = text.replace("\t", " ")
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True
    )
    rows, line = [], 1
    try:
        for raw in reader:
            if reader.line_num > line or (raw and "\n" in raw[-1]):
                raise origin.error(line, "a quote is not closed on this line. Close or remove it.")
            cells = list(map(str.strip, raw))
            if any(cells):
                rows.append(Row(line, cells))
            line += 1
    except csv.Error:
        raise origin.error(
            line, "a cell is too long. Check the quotes and the separator."
        ) from None
    return rows
