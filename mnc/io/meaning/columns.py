"""What the cells of a column say about it, whatever its title."""

import re

import numpy as np
import pandas as pd

from mnc.io.tables.cells import DATE, is_number
from mnc.io.tables.table import Table
from mnc.io.titles import is_untitled

# Years, dates such as 20240131, and Unix times since 1995 in seconds and in milliseconds
TIMES = [(1800, 2100), (1.9e7, 2.1e7), (8e8, 2.2e9), (8e11, 2.2e12)]


def members(cell: str) -> list[str]:
    """Split a cell that lists names, as ``Ann; Bob`` or ``['Ann', 'Bob']``."""
    listed = re.fullmatch(r"\[(.*)\]|\{(.*)\}", cell)
    inner = (listed[1] or listed[2] or "") if listed else cell
    parts = inner.split() if inner.replace(" ", "").isdecimal() else re.split("[,;|]", inner)
    return list(filter(None, (part.strip(" '\"" if listed else " ") for part in parts)))


def are_times(low: float, high: float) -> bool:
    """Whether whole numbers with these extremes could all be years, dates or Unix times."""
    return any(first <= low and high <= last for first, last in TIMES)


class Column:
    """A column below its title. Its kind is judged on a sample, and its names on all rows."""

    def __init__(self, rows: Table, position: int, title: str) -> None:
        self.position, self.title = position, "" if is_untitled(title) else title
        self.codes, self.texts = rows.codes[:, position], rows.texts
        self.sample = [cell for cell in self.texts[self.codes[:: len(rows) // 200 + 1]] if cell]
        self.filled = int(np.count_nonzero(self.codes)) / max(len(rows), 1)
        self.is_binary = bool(self.sample) and set(self.sample) <= {"0", "1"}
        self.names = np.zeros(len(self.texts), bool)  # Which of the table's texts it has
        self.names[self.codes], self.names[0] = True, False
        self.count = int(np.count_nonzero(self.names))
        self.is_key = self.count == len(rows)  # Every row has a name of its own.
        # pandas writes 7.0 in a column that had a gap.
        self.whole = [float(cell) for cell in self.sample if cell.removesuffix(".0").isdecimal()]
        self.kind = self._kind()

    def _kind(self) -> str:
        """One of "text", "whole", "time" (whole, and like a year or Unix time), "date", "real"."""
        half = len(self.sample) / 2
        if sum(DATE.fullmatch(cell) is not None for cell in self.sample) > half:
            return "date"
        if (numbers := sum(map(is_number, self.sample))) <= half:
            return "text"
        if len(self.whole) < numbers:
            return "real"
        return "time" if are_times(min(self.whole), max(self.whole)) else "whole"

    def counts_from(self, start: int) -> bool:
        """Whether its names are all the whole numbers from `start` on."""
        could = max(self.whole, default=0) <= self.count
        return could and {*self.texts[self.names]} == {*map(str, range(start, start + self.count))}

    def lists_several(self, other: "Column") -> bool:
        """Whether its cells list nodes. Unlike the parts of "Lee, Ann", these also stand apart."""
        lists = [parts for cell in set(self.sample) if len(parts := members(cell)) > 1]
        in_both = (len(members(cell)) > 1 for cell in self.texts[self.names & other.names])
        if not lists or self.kind == "date" or any(in_both):
            return False
        apart = {parts[0] for parts in lists} & {name for parts in lists for name in parts[1:]}
        apart |= set(self.texts[self.names | other.names])
        found = [len(apart.intersection(parts)) for parts in lists]
        return 2 * sum(map(bool, found)) > len(lists) and sum(found) > 1

    def has_gaps(self, other: "Column") -> bool:
        """Whether R's ``NA`` stands among numbers, or is the one name that `other` lacks."""
        if not self.names[self.texts == "NA"].any() or other.names[self.texts == "NA"].any():
            return False
        return self.kind == "whole" or (other.is_key and self.shared(other) == self.count - 1 > 0)

    def shared(self, other: "Column") -> int:
        """Count the names that both columns have."""
        return int(np.count_nonzero(self.names & other.names))

    def describes(self, other: "Column") -> bool:
        """Whether each name of `other` comes with about one name here, as a person with a sex."""
        return len(pd.unique(self.codes * np.int64(2**32) + other.codes)) <= 1.2 * other.count

    def loops_by_chance(self, other: "Column") -> float:
        """Return the `loops` to expect, if the two columns have nothing to do with each other."""
        return len(self.codes) * self.shared(other) / (self.count * other.count)

    def loops(self, other: "Column") -> int:
        """Count the rows on which both columns have the same name."""
        return int(np.count_nonzero((self.codes == other.codes) & (self.codes > 0)))
