"""Runs pandas' CSV parser so that a name that recurs never becomes a string for each row."""

import io
import re
from typing import Any

import numpy as np
import pandas as pd

from mnc.io._table import Origin

MAX_FIXED_BYTES = 64


def parse_columns(
    origin: Origin, text: str, separator: str, longest: list[int]
) -> list[tuple[np.ndarray, list[str]]]:
    """Return each column as codes and distinct texts. `longest` estimates the cells' lengths."""
    if not separator.isascii():  # The fast parser takes one byte.
        text, separator = text.replace(separator, "\x1f"), "\x1f"
    # Cells of a fixed size parse ten times as fast as strings, and hash as whole numbers.
    sizes = [8 * (length * 5 // 32 + 1) for length in [*longest, 0]]
    room = min(MAX_FIXED_BYTES, 8 + 16 * len(text) // (len(sizes) * (text.count("\n") + 1)))
    types = {i: f"S{size}" if size <= room else object for i, size in enumerate(sizes)}
    # A first row of full width tells pandas how many columns to expect.
    content = (separator.join("x" * len(sizes)) + "\n" + text).encode()
    columns = _parse(origin, content, separator, types)
    # A cell that fills its size may have been cut.
    cut = [
        i
        for i, cells in columns.items()
        if cells.dtype != object and cells.view(np.uint8)[sizes[i] - 1 :: sizes[i]].any()
    ]
    if cut:
        columns = _parse(origin, content, separator, types | dict.fromkeys(cut, object))
    return [_factorize(columns.pop(i)) for i in types]


def _parse(
    origin: Origin, content: bytes, separator: str, types: dict[int, Any]
) -> dict[int, np.ndarray]:
    try:
        frame = pd.read_csv(
            io.BytesIO(content),
            sep=r"\s+" if separator == " " else separator,
            header=None,
            dtype=types,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        if ragged := re.search(r"in line (\d+), saw (\d+)", str(error)):
            raise origin.error(
                int(ragged[1]) - 1,
                f"{ragged[2]} cells, more than the rows above. Put names with a separator in "
                "quotes.",
            ) from None
        opened = re.search(r"at row (\d+)", str(error))
        raise origin.error(
            int(opened[1]) if opened else 1, "a quote is never closed. Close or remove it."
        ) from None
    return {i: np.ascontiguousarray(frame[i].to_numpy()[1:], kind) for i, kind in types.items()}


def _factorize(cells: np.ndarray) -> tuple[np.ndarray, list[str]]:
    if cells.dtype == object:
        codes, distinct = pd.factorize(cells)
        return codes, distinct.tolist()
    first, *rest = cells.view(np.int64).reshape(len(cells), -1).T
    codes = pd.factorize(first)[0]
    for piece in filter(np.any, rest):
        codes = pd.factorize(codes << 32 | pd.factorize(piece)[0])[0]
    examples = np.empty(codes.max() + 1, np.int64)
    examples[codes] = np.arange(len(codes))
    return codes, b"\0".join(cells[examples].tolist()).decode().split("\0")
