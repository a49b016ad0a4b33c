"""Lets a lesson assert what its prose says of a result whose digits vary between machines."""

from dataclasses import dataclass
from typing import Any

ROUNDING = 1e-12  # A perfect score can come out as 1.0000000000000002.


def claim(holds: Any, statement: str, *, about: Any = None) -> None:
    """Assert a statement of the lesson, unless it is about a stand-in dataset.

    Parameters
    ----------
    holds
        Whether the statement is true of the result.
    statement
        What the prose says.
    about
        The dataset behind the result. Nothing is claimed of a stand-in, or of your own graph.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> mnc.course.claim(karate.is_connected(), "the club is connected", about=karate)
    """
    if not holds and (about is None or _attribute(about, "stand_in") is False):
        raise AssertionError(f"The lesson says that {statement}, but this result disagrees.")


@dataclass(frozen=True, repr=False)
class Approximate:
    """A number that prints after "≈", whose digits nbval leaves uncompared."""

    value: float

    def __format__(self, form: str) -> str:
        return f"≈ {self.value:{form}}"

    def __repr__(self) -> str:
        return format(self)


def approx(
    value: float, low: float, high: float, *, about: Any = None, named: str | None = None
) -> Approximate:
    """Assert the range of a number whose digits vary between machines, and print it after "≈".

    Parameters
    ----------
    value
        The result.
    low, high
        The range that the lesson claims, with both ends.
    about
        As for `claim`.
    named
        For a cell whose data the reader replaces: the range holds only if `about` has this name.

    Examples
    --------
    >>> print(f"accuracy {mnc.course.approx(0.936, 0.88, 0.97):.0%}")
    accuracy ≈ 94%
    """
    holds = low - ROUNDING <= value <= high + ROUNDING
    statement = f"a number lies from {low:g} to {high:g}"
    if named is None or _attribute(about, "name") == named:
        claim(holds, f"{statement} (here {value:g})", about=None if named else about)
    return Approximate(value)


def _attribute(data: Any, name: str) -> Any:
    try:
        return data[name]
    except (KeyError, TypeError):
        return None
