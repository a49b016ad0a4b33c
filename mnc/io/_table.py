"""Cells of text that remember their lines, whether they came from CSV, Excel or pandas."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.core.spreadsheet import from_text


@dataclass
class Origin:
    """What is being read, and the sentences that its notice has so far."""

    name: str
    said: list[str] = field(default_factory=list)
    unit: str = "line"

    def error(self, line: int, problem: str) -> InputError:
        """Return an error that points at a line."""
        return InputError(f"{self.name}, {self.unit} {line}: {problem}")


class Row(NamedTuple):
    """The cells of a line, of which at least one is filled."""

    line: int
    cells: list[str]


@dataclass
class Table:
    """The non-empty rows. A cell is a position in `texts`, so whole columns compare as numbers."""

    origin: Origin
    texts: np.ndarray  # Each once. The first is the empty cell.
    codes: np.ndarray
    lines: np.ndarray
    comments: list[str] = field(default_factory=list)
    arrows: bool = False
    cut_off: bool = False  # The last line has no end.
    frame: pd.DataFrame | None = None  # The values themselves, if pandas held them

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, part: Any) -> "Table":
        rows, columns = part if isinstance(part, tuple) else (part, slice(None))
        frame = None if self.frame is None else self.frame.iloc[:, columns]
        return replace(
            self, codes=self.codes[rows][:, columns], lines=self.lines[rows], frame=frame
        )

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.codes.shape[1]

    def top(self, count: int) -> list[list[str]]:
        """Return the first rows."""
        return self.texts[self.codes[:count]].tolist()

    def column(self, position: int) -> pd.Series:
        """Return the text of a column, indexed by line."""
        return pd.Series(self.texts[self.codes[:, position]], self.lines, dtype=object)

    def values(self, position: int) -> pd.Series:
        """Return a column as pandas held it, or else its text."""
        if self.frame is None:
            return self.column(position)
        return self.frame.iloc[self.lines, position].set_axis(self.lines)

    def uses(self, text: str) -> int:
        """Count the cells that hold a text."""
        return sum(int((self.codes == code).sum()) for code in np.flatnonzero(self.texts == text))

    def error(self, row: Any, problem: str) -> InputError:
        """Return an error that points at the row in a position."""
        return self.origin.error(self.lines[row], problem)


def tabulate(
    origin: Origin, columns: Sequence[tuple[np.ndarray, Iterable[str]]], lines: np.ndarray
) -> Table:
    """Join columns, each as `pandas.factorize` gives it, into a table without empty rows."""
    cells, starts = [""], []
    for _, distinct in columns:
        starts.append(len(cells))
        cells += map(str.strip, distinct)
    recode, texts = one_spelling(origin, *pd.factorize(np.array(cells, dtype=object)))
    codes = np.empty((len(lines), len(columns)), np.int32, order="F")
    for i, ((own, _), start) in enumerate(zip(columns, starts, strict=True)):
        codes[:, i] = recode[start:][own]
    table = Table(origin, texts, codes, lines)
    filled = codes.any(axis=1)
    if not filled.any():
        raise InputError(f"{origin.name} has only empty cells. Check that it was saved whole.")
    return table if filled.all() else table[filled]


def plain_spaces(text: str) -> str:
    """Replace no-break spaces, which look like spaces and would split one node into two."""
    return text.replace("\xa0", " ").replace("\u202f", " ")


def same_text(text: str) -> str:
    """Return a key on which é as one character and as e with an accent agree."""
    return unicodedata.normalize("NFC", plain_spaces(text).replace("\u200b", ""))


def one_spelling(
    origin: Origin, recode: np.ndarray, texts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Recode texts that differ only in their encoding to the spelling that comes first."""
    if "".join(texts).isascii():
        return recode, texts
    kinds, distinct = pd.factorize(np.array(list(map(same_text, texts)), dtype=object))
    if len(distinct) == len(texts):
        return recode, texts
    twin = texts[pd.Index(kinds).duplicated().argmax()]
    origin.said.append(f"Texts such as {twin!r} are encoded in two ways, which count as one.")
    return kinds[recode], texts[np.unique(kinds, return_index=True)[1]]


def unguarded(origin: Origin, texts: Any) -> Any:
    """Take off the apostrophes that keep formulas out of a spreadsheet, if no two texts merge."""
    if "\0'" not in "\0" + "\0".join(texts):
        return texts
    bare = list(map(from_text, texts))
    changed = next((new for new, old in zip(bare, texts, strict=True) if new != old), None)
    if changed is None or len(set(bare)) < len(texts):
        return texts
    origin.said.append(f"Took the spreadsheet's apostrophe off cells such as {changed!r}.")
    return np.array(bare, dtype=object)
