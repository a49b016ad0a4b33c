"""Compares the book's printed numbers with recomputed ones, for ``mnc check-book``."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from mnc import book
from mnc.core.errors import InputError
from mnc.core.notices import collect_notices
from mnc.datasets import DataUnavailable

EQUAL, SAMPLING, NEAR = "equal as printed", "within sampling error", "within a chosen margin"
ORDERING, CLAIM, ERRATUM = "ordering holds", "claim holds", "erratum"
NOISY, NO_DATA, DIFFERS = "too noisy to tell", "no data", "DIFFERS"
VERDICTS = (EQUAL, SAMPLING, NEAR, ORDERING, CLAIM, ERRATUM, NOISY, NO_DATA, DIFFERS)

# The computed value as text, the test that it was put to, and the verdict.
Judgement = tuple[str, str, str]


@dataclass(frozen=True)
class Exact:
    """A printed value that the computed one must round to. A bare value in an `Entry` means this.

    Write a decimal as text, so that its last digit counts. A list is compared item by item.
    """

    printed: Any

    def judge(self, computed: Any) -> Judgement:
        """Compare to the last printed digit."""
        return _text(computed), "", EQUAL if _agree(self.printed, computed) else DIFFERS


@dataclass(frozen=True)
class Sampled:
    """One printed draw of a random quantity. The computed value is a list of our own draws."""

    printed: Any

    def judge(self, computed: Any) -> Judgement:
        """Look for it within three standard deviations of the draws' mean."""
        value, mean, reach = float(self.printed), np.mean(computed), 3 * np.std(computed, ddof=1)
        # A band that wide would hold a wrong value too, so it confirms nothing.
        verdict = NOISY if reach > abs(value) / 4 else SAMPLING
        reach += _half_unit(self.printed)
        band = f"{mean - reach:.4g} to {mean + reach:.4g}"
        return _text(mean), band, verdict if abs(value - mean) <= reach else DIFFERS


@dataclass(frozen=True)
class Near:
    """A value printed as approximate, or from a run too costly to repeat. The margin is ours."""

    printed: Any
    margin: float

    def judge(self, computed: Any) -> Judgement:
        """Compare one computed value with it."""
        within = abs(float(self.printed) - computed) <= self.margin
        return _text(computed), f"± {self.margin:g}", NEAR if within else DIFFERS


@dataclass(frozen=True)
class Ordering:
    """A statement that one thing exceeds another. The computed value is a list of differences."""

    printed: str = "higher"

    def judge(self, computed: Any) -> Judgement:
        """Ask for a mean difference of more than two standard errors."""
        mean, least = np.mean(computed), 2 * np.std(computed, ddof=1) / np.sqrt(len(computed))
        return _text(mean), f"above {least:.2g}", ORDERING if mean > least else DIFFERS


@dataclass(frozen=True)
class Claim:
    """A statement in words, and the range that we take it to mean."""

    printed: str
    low: float = -np.inf
    high: float = np.inf

    def judge(self, computed: Any) -> Judgement:
        """Look for the computed value in the range."""
        ends = {"≥": self.low, "≤": self.high}
        test = ", ".join(f"{sign} {end:.4g}" for sign, end in ends.items() if np.isfinite(end))
        return _text(computed), test, CLAIM if self.low <= computed <= self.high else DIFFERS


@dataclass(frozen=True)
class Erratum:
    """A misprint, explained in ``docs/errata.md``. The computed value must match `right`."""

    printed: Any
    right: Any

    def judge(self, computed: Any) -> Judgement:
        """Judge the computed value against the correction."""
        right = _as_printed(self.right)
        text, test, verdict = right.judge(computed)
        return text, test or f"= {_text(right.printed)}", DIFFERS if verdict == DIFFERS else ERRATUM


Printed = Exact | Sampled | Near | Ordering | Claim | Erratum


@dataclass(frozen=True)
class Entry:
    """A table, figure or passage: its printed values, and how to compute them, by quantity."""

    item: str
    printed: Mapping[str, Any]
    compute: Callable[[], Any]


class Row(NamedTuple):
    """One line of the report."""

    item: str
    quantity: str
    printed: str
    computed: str
    test: str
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
        judged = ("–", "", NO_DATA) if computed is None else printed.judge(computed[quantity])
        yield Row(entry.item, quantity, _text(printed.printed), *judged)


def _as_printed(value: Any) -> Printed:
    return value if isinstance(value, Printed) else Exact(value)


def _half_unit(printed: Any) -> float:
    if isinstance(printed, int):
        return 0
    return 0.5 * 10.0 ** int(Decimal(str(printed)).as_tuple().exponent)


def _agree(printed: Any, computed: Any) -> bool:
    if isinstance(printed, list | tuple):
        pairs = zip(printed, computed, strict=False)
        return len(printed) == len(computed) and all(_agree(*pair) for pair in pairs)
    if isinstance(computed, str):
        return printed == computed
    return bool(abs(float(printed) - computed) <= _half_unit(printed) * (1 + 1e-9))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if np.ndim(value):
        return " ".join(map(_text, value))
    return f"{value:.0f}" if float(value).is_integer() else f"{value:.6g}"
