"""The problem kit: `check` for students, and the pieces that a check is written with."""

import functools
import importlib
import math
import numbers
import pkgutil
import re
import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from mnc.core.arguments import suggestion
from mnc.core.errors import InputError
from mnc.core.notices import callout, collect_notices, plural
from mnc.course import problems
from mnc.course.starters import entries_of, is_starter
from mnc.datasets import DataUnavailable

Status = Literal["correct", "wrong", "incomplete", "not attempted", "no data", "open"]
Check = Callable[..., str | None]

LOOKS: dict[Status, tuple[str, str]] = {
    "correct": ("✓ Correct.", "#009E73"),
    "wrong": ("✗ Not yet.", "#D55E00"),
    "incomplete": ("Not finished.", "#E69F00"),
    "not attempted": ("Not attempted.", "#B0B0B0"),
    "no data": ("Cannot be checked here.", "#E69F00"),
    "open": ("An open question, for a person to read.", "#0072B2"),
}
_checks: dict[str, Check | None] = {}
_given: dict[str, int] = {}
# What `check` last said of each part, in this process.
latest_statuses: dict[str, Status] = {}


class Wrong(Exception):
    """The answer is wrong. The message helps, and never gives the answer away."""


class Incomplete(Exception):
    """The answer is begun. The message says what is missing."""


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` makes of an answer.

    Attributes
    ----------
    problem
        The part that was checked, such as ``"1.3a"``.
    status
        ``"correct"``, ``"wrong"``, ``"incomplete"``, ``"not attempted"``, ``"no data"`` or
        ``"open"``.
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
        return re.sub("`([^`]+)`", r"<code>\1</code>", callout(repr(self), LOOKS[self.status][1]))


def check(problem: str, *answers: Any) -> Verdict:
    """Check an answer to a problem. A wrong or missing answer never raises.

    Parameters
    ----------
    problem
        The problem's number and part, such as ``"1.3a"``.
    *answers
        What the problem asks for. If all are still ``...``, the problem is not attempted.

    Examples
    --------
    >>> mnc.course.check("1.5a", lambda lon1, lat1, lon2, lat2: 0.0).status
    'wrong'
    """
    if problem not in checks(str(problem).partition(".")[0]):
        raise InputError(f"There is no problem {problem!r}.{_nearest(str(problem))}")
    verdict = verdict_of(problem, _checks[problem], answers)
    latest_statuses[problem] = verdict.status
    return verdict


def _nearest(problem: str) -> str:
    """Suggest the part that was meant, or else the parts of the same problem."""
    typed = re.sub(r"[^\w.]", "", problem).lower()
    number = typed.rstrip(string.ascii_lowercase)
    parts = sorted(part for part in checks() if part.rstrip(string.ascii_lowercase) == number)
    if not parts:
        chapter = [part for part in checks() if part.split(".")[0] == number.split(".")[0]]
        return suggestion(problem, chapter or checks())
    return f" Did you mean {' or '.join(map(repr, [typed] if typed in parts else parts))}?"


def verdict_of(problem: str, judge: Check | None, answers: Sequence[Any]) -> Verdict:
    """Put answers to a registered check."""
    given = _given.get(problem, 0)
    if all(map(is_starter, (answers[:given] if given < 0 else answers[given:]) or answers)):
        return Verdict(problem, "not attempted")
    if missing := _missing(answers, judge):
        return Verdict(problem, "incomplete", missing)
    if judge is None:
        return Verdict(problem, "open", "`mnc lab --solutions` has a worked one.")
    if len(answers) > judge.__code__.co_argcount:
        return Verdict(problem, "wrong", _miscounted(answers, judge.__code__.co_argcount))
    try:
        with collect_notices():
            return Verdict(problem, "correct", judge(*answers) or "")
    except Incomplete as error:
        return Verdict(problem, "incomplete", str(error))
    except DataUnavailable:
        return Verdict(problem, "no data", "It needs the real data: run `mnc fetch` in a terminal.")
    except Wrong as error:
        return Verdict(problem, "wrong", str(error))
    except Exception as error:  # An odd answer can fail anywhere, in igraph or in a division.
        unreadable = f"The answer does not have the form that the problem asks for: {error}"
        return Verdict(problem, "wrong", unreadable)


def _gap(answer: Any) -> str:
    """Say what one answer lacks, as the end of a sentence, or nothing."""
    if is_starter(answer):
        return "is still `...`."
    entries = entries_of(answer)
    if answer is None or (entries and all(value is None for value in entries.values())):
        return f"{'holds only' if entries else 'is'} None. Is a `return` missing?"
    return f"still has `...` at {place}." if (place := _blank_place(answer)) else ""


def _blank_place(answer: Any) -> str:
    """Say where the first ``...`` inside an answer is, as in ``['karate'][0]``, or nothing."""
    for key, value in entries_of(answer).items():
        if (inner := _blank_place(value)) or value is ...:
            return f"[{key!r}]{inner}"
    return ""


def _miscounted(answers: Sequence[Any], wanted: int) -> str:
    return f"This check takes {plural(wanted, 'answer')}, and got {len(answers)}."


def _missing(answers: Sequence[Any], judge: Check | None) -> str:
    wanted = judge.__code__.co_argcount if judge else 1
    if len(answers) < wanted:
        return _miscounted(answers, wanted)
    return " ".join(
        f"Answer {place} of {len(answers)} {gap}" if len(answers) > 1 else f"The answer {gap}"
        for place, gap in enumerate(map(_gap, answers), 1)
        if gap
    )


@functools.cache
def checks(chapter: str = "") -> dict[str, Check | None]:
    """Load one chapter's checks, or all, and return those known. An open question has None."""
    for module in pkgutil.iter_modules(problems.__path__, f"{problems.__name__}."):
        if not chapter or module.name.endswith(f"ch{chapter:0>2}"):
            importlib.import_module(module.name)
    return _checks


def problem(number: str, *, given: int = 0) -> Callable[[Check], Check]:
    """Register a check. It raises `Wrong`, or returns a remark on the right answer.

    Its first `given` arguments come from the notebook or an earlier part, so they are no attempt.
    A negative number counts from the end.
    """

    def register(judge: Check) -> Check:
        _checks[number], _given[number] = judge, given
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
    if gap := _gap(result):
        raise Incomplete(f"Your function's result {gap}")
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
