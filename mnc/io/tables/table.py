"""Cells of text that remember their lines, whether they came from CSV, Excel or pandas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.core.spreadsheet import from_text
from mnc.io.origin import Choice, Origin
from mnc.io.tables.cells import as_cell, objects, same_text

MAX_TITLE_LINES = 20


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
    arrows: bool | None = None
    cut_off: bool = False  # The last line has no end.
    frame: pd.DataFrame | None = None  # The values themselves, if pandas held them

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, part: Any) -> "Table":
        rows, columns = part if isinstance(part, tuple) else (part, slice(None))
        frame = None if self.frame is None else self.frame.iloc[:, columns]
        codes = self.codes[rows][:, columns]
        return replace(self, codes=codes, lines=self.lines[rows], frame=frame)

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.codes.shape[1]

    def top(self, count: int) -> list[list[str]]:
        """Return the first rows."""
        return self.texts[self.codes[:count]].tolist()

    def rows(self) -> list[Row]:
        """Return all the rows, with their lines."""
        return list(map(Row, self.lines.tolist(), self.top(len(self))))

    def column(self, position: int) -> np.ndarray:
        """Return the text of a column."""
        return self.texts[self.codes[:, position]]

    def values(self, position: int) -> pd.Series:
        """Return a column, indexed by line, as pandas held it or else as text."""
        if self.frame is None:
            codes, used = pd.factorize(self.codes[:, position], size_hint=1024)
            kinds = pd.Index(self.texts[used], dtype=object)  # Each is then parsed once.
            return pd.Series(pd.Categorical.from_codes(codes, kinds), self.lines)
        return self.frame.iloc[self.lines, position].set_axis(self.lines)

    def has(self, *texts: str) -> int:
        """Count the cells that hold any of these texts, unless it is empty."""
        found = [code for text in {*texts} - {""} for code in np.flatnonzero(self.texts == text)]
        return sum(int(np.count_nonzero(self.codes == int(code))) for code in found)

    def error(self, row: Any, problem: str, *choices: Choice, **values: Any) -> InputError:
        """Return an error that points at the row in a position, as `Origin.error` does."""
        return self.origin.error(self.lines[row] if len(self) else 1, problem, *choices, **values)


def tabulate(origin: Origin, columns: Sequence[tuple[np.ndarray, Any]], lines: np.ndarray) -> Table:
    """Join columns, each as `pandas.factorize` gives it, into a table without empty rows."""
    cells = ["", *chain.from_iterable(map(str.strip, distinct) for _, distinct in columns)]
    recode, texts = encoded(origin, cells)
    codes, start = np.empty((len(lines), len(columns)), np.int32, order="F"), 1
    for i, (own, distinct) in enumerate(columns):
        codes[:, i], start = recode[start:][own], start + len(distinct)
    if not (filled := codes.any(axis=1)).any():
        raise origin.refusal("has only empty cells. Check that it was saved whole.")
    table = Table(origin, texts, codes, lines)[slice(None) if filled.all() else filled]
    origin.first_rows = table.top(4)
    return table


def from_frame(origin: Origin, frame: pd.DataFrame) -> Table:
    """Return the table of a frame. Its first row has the titles, and errors count rows from 0."""
    untitled, origin.unit = frame.columns.equals(pd.RangeIndex(frame.shape[1])), "row"
    columns = []
    for i, (title, values) in enumerate(frame.items()):
        try:
            codes, distinct = pd.factorize(values, use_na_sentinel=False)
        except TypeError:  # The cells hold lists.
            lists = [v if pd.api.types.is_list_like(v) else [v] for v in values]
            codes, distinct = pd.factorize(objects([";".join(map(as_cell, v)) for v in lists]))
        title = f"column_{i + 1}" if untitled else title
        columns.append((np.r_[0, codes + 1], list(map(as_cell, [title, *distinct.tolist()]))))
    return replace(tabulate(origin, columns, np.arange(-1, len(frame))), frame=frame)


def encoded(origin: Origin, cells: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return a code for each cell, and the texts. Of two encodings of a text, the first stays."""
    codes, texts = pd.factorize(objects(cells))
    if not (joined := "\0" + "\0".join(texts)).isascii():
        kinds, distinct = pd.factorize(objects(list(map(same_text, texts))))
        if len(distinct) < len(texts):
            twin = texts[pd.Index(kinds).duplicated().argmax()]
            origin.say(f"Texts such as {twin!r} are encoded in two ways, which count as one.")
            codes, texts = kinds[codes], texts[np.unique(kinds, return_index=True)[1]]
    # An apostrophe keeps a formula out of a spreadsheet. It comes off unless two texts would merge.
    if "\0'" in joined and origin.unit == "line":
        bare = objects(list(map(from_text, texts)))
        if len(set(bare)) == len(texts) and len(changed := bare[bare != texts]):
            origin.say(f"Took the spreadsheet's apostrophe off cells such as {changed[0]!r}.")
            texts = bare
    return codes, texts
