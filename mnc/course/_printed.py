"""Compares the book's printed numbers with recomputed ones, for ``mnc check-book``."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from mnc.core.errors import InputError
from mnc.core.notices import collect_notices
from mnc.course import book
from mnc.datasets import DataUnavailable

AGREES, SAMPLING, ERRATUM = "agrees", "within sampling error", "erratum"
NO_DATA, DIFFERS = "no data", "DIFFERS"


@dataclass(frozen=True)
class Exact:
    """A printed value that the computed one must round to.

    Write a decimal as text, so that its last digit sets the tolerance. A list is compared item by
    item, and other text by equality. A bare value in an `Entry` means this.
    """

    printed: Any
    tolerance: float | None = None

    def judge(self, computed: Any) -> tuple[str, str]:
        """Return the computed value as text, and the verdict."""
        return _text(computed), AGREES if _agree(
            self.printed, computed, self.tolerance
        ) else DIFFERS


@dataclass(frozen=True)
class Sampled:
    """One printed draw of a random quantity. The computed value is a list of our own draws.

    It must lie within four standard deviations of their mean, give or take `slack`.
    """

    printed: Any
    slack: float = 0

    def judge(self, computed: Any) -> tuple[str, str]:
        """Return the draws' mean and spread as text, and the verdict."""
        mean, spread = np.mean(computed), np.std(computed, ddof=1)
        within = _agree(self.printed, mean, 4 * spread + self.slack + _half_unit(self.printed))
        return f"{mean:.5g} ± {spread:.2g}", SAMPLING if within else DIFFERS


@dataclass(frozen=True)
class Between:
    """A printed value or statement that holds if a random computed value lies in a range."""

    printed: Any
    low: float = -np.inf
    high: float = np.inf

    def judge(self, computed: Any) -> tuple[str, str]:
        """Return the computed value as text, and the verdict."""
        return _text(computed), SAMPLING if self.low <= computed <= self.high else DIFFERS


@dataclass(frozen=True)
class Erratum:
    """A misprint, explained in ``docs/errata.md``. The computed value must match `right`."""

    printed: Any
    right: Any

    def judge(self, computed: Any) -> tuple[str, str]:
        """Return the computed value as text, and the verdict."""
        text, verdict = _as_printed(self.right).judge(computed)
        return text, DIFFERS if verdict == DIFFERS else ERRATUM


@dataclass(frozen=True)
class Entry:
    """A table, figure or passage: its printed values, and how to compute them, by quantity."""

    item: str
    printed: Mapping[str, Any]
    compute: Callable[[], Any]


def not_in_catalogue() -> None:
    """Stand for the computation of an entry whose data the catalogue does not have."""
    raise DataUnavailable("This data is not in the catalogue.")


class Row(NamedTuple):
    """One line of the report."""

    item: str
    quantity: str
    printed: str
    computed: str
    verdict: str


def chapters() -> dict[int, str]:
    """Map each chapter that has printed numbers to its module."""
    names = (module.name for module in pkgutil.iter_modules(book.__path__))
    return {int(name[2:]): f"{book.__name__}.{name}" for name in names if name.startswith("ch")}


def entries(chapter: int) -> list[Entry]:
    """Return a chapter's entries."""
    if chapter not in chapters():
        listed = ", ".join(map(str, chapters()))
        raise InputError(f"Chapter {chapter} has no numbers to check. Choose from {listed}.")
    return importlib.import_module(chapters()[chapter]).ENTRIES


def recompute(entry: Entry) -> Iterator[Row]:
    """Compute an entry from the real data, and judge each of its values."""
    try:
        with collect_notices():
            computed = entry.compute()
    except DataUnavailable:
        computed = None
    for quantity, value in entry.printed.items():
        printed = _as_printed(value)
        judged = ("–", NO_DATA) if computed is None else printed.judge(computed[quantity])
        yield Row(entry.item, quantity, _text(printed.printed), *judged)


def _as_printed(value: Any) -> Exact | Sampled | Between | Erratum:
    return value if isinstance(value, Exact | Sampled | Between | Erratum) else Exact(value)


def _half_unit(printed: Any) -> float:
    if isinstance(printed, int):
        return 0
    return 0.5 * 10.0 ** int(Decimal(str(printed)).as_tuple().exponent)


def _agree(printed: Any, computed: Any, tolerance: float | None) -> bool:
    if isinstance(printed, list | tuple):
        pairs = zip(printed, computed, strict=False)
        return len(printed) == len(computed) and all(_agree(*pair, tolerance) for pair in pairs)
    if isinstance(computed, str):
        return printed == computed
    allowed = _half_unit(printed) if tolerance is None else tolerance
    return bool(abs(float(printed) - computed) <= allowed * (1 + 1e-9))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if np.ndim(value):
        return " ".join(map(_text, value))
    return f"{value:.0f}" if float(value).is_integer() else f"{value:.6g}"
