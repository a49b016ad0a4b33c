"""Reads Matrix Market through SciPy's parser."""

import io
import re

from mnc.core.errors import InputError
from mnc.io._draft import Draft, check_declared
from mnc.io._sparse import from_sparse
from mnc.io._table import Origin, plain_spaces


def from_matrix_market(origin: Origin, text: str, directed: bool | None) -> Draft:
    """Read a Matrix Market file, whose nodes count from 1."""
    from scipy.io import mmread

    text = plain_spaces(text)
    top = re.match(
        r"(\s*+)(%.*+)((?:\s*+%.*+)*+\s*+)(\d{1,18})[ \t]+(\d{1,18})[ \t]*(\d{0,18})", text
    )
    if top is None:
        raise InputError(f"{origin.name} lacks the line with the matrix's size. Export it again.")
    # SciPy allocates what the size line declares.
    height, width = int(top[4]), int(top[5])
    if int(top[6] or height * width // 2) > len(text):
        raise origin.error(
            top[0].count("\n") + 1, "it declares more entries than the file has. Download it again."
        )
    check_declared(origin, max(height, width))
    # SciPy reads "1,5" as 1, and "1.5" as 1 in a matrix of integers.
    if odd := re.compile(r"[^-+\d.eE\s]\S*").search(text, top.end()):
        line = text.count("\n", 0, odd.start()) + 1
        raise origin.error(line, f"{odd[0][:20]!r} is no part of a number. Correct it.")
    banner = re.sub(r"^%+matrixmarket", "%%MatrixMarket", top[2].lower()).replace("integer", "real")
    content = banner + "\n" * top[3].count("\n") + text[top.start(4) :] + "\n"
    try:
        matrix = mmread(io.BytesIO(content.encode()), spmatrix=False)
    except (ValueError, OverflowError) as error:
        found = re.match(r"(?:Line (\d+): )?(.*?)\.?$", str(error), re.S)
        assert found is not None
        line = int(found[1]) + top[1].count("\n") if found[1] else text.rstrip().count("\n") + 1
        raise origin.error(
            line, f"broken Matrix Market ({found[2]}). Correct it, or download it again."
        ) from None
    return from_sparse(origin, matrix, directed, start=1)
