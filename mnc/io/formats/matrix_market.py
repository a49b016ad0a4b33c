"""Reads Matrix Market through SciPy's parser, which trusts the header with its memory."""

import io
import re

from mnc.io.draft import Draft, from_matrix, numbered
from mnc.io.origin import Origin
from mnc.io.tables.cells import FLOAT, plain_spaces

TOP = re.compile(
    r"\s*+%+matrixmarket +matrix +(coordinate|array) +(real|double|integer|pattern) +"
    r"(general|symmetric|skew-symmetric) *$(?:\s*+%.*+)*+"
    r"\s*+(\d{1,18}) +(\d{1,18}) *(\d{0,18}) *$",
    re.M | re.A,
)


def read(origin: Origin, text: str) -> Draft:
    """Read a Matrix Market file, whose nodes count from 1."""
    from scipy.io import mmread

    text = plain_spaces(text).lower().replace("\t", " ")
    if not (top := TOP.match(text)):
        example = "'%%MatrixMarket matrix coordinate real general'"
        raise origin.error(1, f"expected a line like {example}, and then the size. Correct them.")
    layout, field, symmetry, _, _, entries = top.groups()
    height, width, is_dense = int(top[4]), int(top[5]), layout == "array"
    line, body = top[0].count("\n") + 1, text[top.end() :]
    names = numbered(origin, max(height, width), start=1)
    is_possible = height * width and (symmetry == "general" or height == width)
    if is_dense == bool(entries) or not is_possible:
        raise origin.error(line, f"expected the size of a {symmetry} {layout} matrix. Add it.")
    # SciPy reads "1,5" as 1, and "1.5" as 1 in a matrix of integers.
    if odd := re.search(rf"(?<!\S)(?!{FLOAT}(?!\S))\S+", body, re.A):
        line += body.count("\n", 0, odd.start())
        raise origin.error(line, f"{odd[0][:20]!r} is not a number. Correct it.")
    triangle = height * (height + (1 if symmetry == "symmetric" else -1)) // 2
    declared = int(entries or (height * width if symmetry == "general" else triangle))
    rows = re.findall(r"\S+" if is_dense else r"\S.*", body)
    if declared != len(rows):
        problem = f"it declares {declared:,} entries, and has {len(rows):,}"
        raise origin.error(line, f"{problem}. Download it again, or correct the size.")
    field = "pattern" if field == "pattern" and not is_dense else "real"
    content = f"%%MatrixMarket matrix {layout} {field} {symmetry}\n{height} {width} {entries}"
    content += "\n".join(["", *rows, ""]) if is_dense else body + "\n"
    try:
        matrix = mmread(io.BytesIO(content.encode()), spmatrix=False)
    except (ValueError, OverflowError) as error:
        at = re.match(r"Line (\d+): ", str(error))
        line, cause = (line + int(at[1]) - 2, str(error)[at.end() :]) if at else (line, str(error))
        raise origin.error(line, f"{cause.rstrip('.')}. Correct it.") from None
    return from_matrix(origin, matrix, names[:height], names[:width])
