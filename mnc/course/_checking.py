"""The problem kit: `check` for students, and the pieces that a check is written with."""

import functools
import importlib
import math
import numbers
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from mnc.core.arguments import suggestion
from mnc.core.errors import InputError
from mnc.core.notices import callout, collect_notices
from mnc.course import problems
from mnc.datasets import DataUnavailable

Status = Literal["correct", "wrong", "not attempted", "no data", "open"]
Check = Callable[..., str | None]

LOOKS = {
    "correct": ("✓ Correct.", "#009E73"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "not attempted": ("Not attempted.", "#B0B0B0"),
    "no data": ("Cannot be checked here.", "#E69F00"),
    "open": ("An open question, for a person to read.", "#0072B2"),
}
_checks: dict[str, Check | None] = {}


class Wrong(Exception):
    """The answer is wrong. The message helps, and never gives the answer away."""


class NotAttempted(Exception):
    """The starter code is still in place."""


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` makes of an answer.

    Attributes
    ----------
    problem
        The part that was checked, such as ``"1.3a"``.
    status
        ``"correct"``, ``"wrong"``, ``"not attempted"``, ``"no data"`` or ``"open"``.
    message
        The feedback.

    Examples
    --------
    >>> mnc.course.check("1.3a", ...).status
    'not attempted'
    """

    problem: str
    status: Status
    message: str = ""

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"Problem {self.problem}: {LOOKS[self.status][0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        return callout(repr(self), LOOKS[self.status][1])


def check(problem: str, *answers: Any) -> Verdict:
    """Check an answer to a problem. A wrong or missing answer never raises.

    Parameters
    ----------
    problem
        The problem's number and part, such as ``"1.3a"``.
    *answers
        What the problem asks for. ``...`` and None mean not attempted.

    Examples
    --------
    >>> mnc.course.check("1.5a", lambda lon1, lat1, lon2, lat2: 0.0).status
    'wrong'
    """
    if problem not in checks(str(problem).partition(".")[0]):
        raise InputError(f"There is no problem {problem!r}.{suggestion(problem, checks())}")
    return verdict_of(problem, _checks[problem], answers)


def verdict_of(problem: str, judge: Check | None, answers: Sequence[Any]) -> Verdict:
    """Put answers to a registered check."""
    if not answers or any(map(_is_blank, answers)):
        return Verdict(problem, "not attempted")
    if judge is None:
        return Verdict(problem, "open", "`mnc lab --solutions` has a worked one.")
    try:
        with collect_notices():
            return Verdict(problem, "correct", judge(*answers) or "")
    except NotAttempted:
        return Verdict(problem, "not attempted")
    except DataUnavailable:
        return Verdict(problem, "no data", "It needs the real data: run `mnc fetch` in a terminal.")
    except Wrong as error:
        return Verdict(problem, "wrong", str(error))
    except Exception as error:  # An odd answer can fail anywhere, in igraph or in a division.
        unreadable = f"The answer does not have the form that the problem asks for: {error}"
        return Verdict(problem, "wrong", unreadable)


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, dict | list | tuple) and answer:
        return all(map(_is_blank, answer.values() if isinstance(answer, dict) else answer))
    return answer is None or answer is ...


@functools.cache
def checks(chapter: str = "") -> dict[str, Check | None]:
    """Load one chapter's checks, or all, and return those known. An open question has None."""
    for module in pkgutil.iter_modules(problems.__path__, f"{problems.__name__}."):
        if not chapter or module.name.endswith(f"ch{chapter:0>2}"):
            importlib.import_module(module.name)
    return _checks


def problem(number: str) -> Callable[[Check], Check]:
    """Register a check. It raises `Wrong`, or returns a remark on the right answer."""

    def register(judge: Check) -> Check:
        _checks[number] = judge
        return judge

    return register


def open_question(number: str) -> None:
    """Register a part that only a person can judge."""
    _checks[number] = None


def require(holds: Any, feedback: str) -> None:
    """Reject the answer with this feedback, unless something holds."""
    if not holds:
        raise Wrong(feedback)


def call(function: Any, *arguments: Any, **options: Any) -> Any:
    """Call a student's function, and turn its failure into feedback."""
    require(callable(function), "Pass the function itself, without calling it.")
    try:
        result = function(*arguments, **options)
    except Exception as error:
        raise Wrong(f"Your function raised {type(error).__name__}: {error}") from error
    if _is_blank(result):
        raise NotAttempted
    return result


def as_number(answer: Any, what: str = "The answer") -> float:
    """Read one number, which may come inside an array or a Series."""
    if isinstance(answer, np.ndarray | pd.Series | list | tuple) and np.size(answer) == 1:
        answer = np.ravel(answer)[0]
    require(
        isinstance(answer, numbers.Real) and not math.isnan(answer), f"{what} must be a number."
    )
    return float(answer)


def as_numbers(answer: Any, keys: Sequence[Any], what: str = "The answer") -> np.ndarray:
    """Read one number per key, from a Series or dict with those keys, or a list in their order."""
    if isinstance(answer, pd.DataFrame) and 1 in answer.shape:
        answer = answer.squeeze()
    if isinstance(answer, Mapping | pd.Series):
        by_key = {_rounded(key): value for key, value in answer.items()}
        missing = [key for key in keys if _rounded(key) not in by_key]
        unlabelled = isinstance(answer, pd.Series) and list(by_key) == list(range(len(keys)))
        if missing and not unlabelled:
            raise Wrong(f"{what} has no value for {missing[0]!r}.")
        answer = list(by_key.values()) if missing else [by_key[_rounded(key)] for key in keys]
    require(
        np.ndim(answer) > 0 and len(answer) == len(keys), f"{what} must have {len(keys)} values."
    )
    return np.array([as_number(value, f"Each value of {what.lower()}") for value in answer])


def _rounded(key: Any) -> Any:
    return round(float(key), 9) if isinstance(key, float) else key


def require_close(
    answer: Any,
    right: float,
    feedback: str,
    *,
    tolerance: float = 0,
    slips: Mapping[str, float] | None = None,
) -> None:
    """Compare a number with the right one. `slips` maps feedback to the value that a slip gives."""
    value = as_number(answer)
    if abs(value - right) > tolerance:
        recognised = (
            text for text, slip in (slips or {}).items() if abs(value - slip) <= tolerance
        )
        raise Wrong(next(recognised, feedback))
