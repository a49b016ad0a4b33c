"""What is being read and how, and the one way to ask when it can be read in several ways."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from mnc.core.arguments import integer, one_of
from mnc.core.collector import collector_paused
from mnc.core.errors import InputError
from mnc.core.notices import notice
from mnc.core.spelling import call, spelt

MAX_TRIALS = 12
# A reading in words, and the options that give it
Choice = tuple[str, dict[str, Any]]
ADJACENCY_LIST: Choice = ("an adjacency list (a node, then its neighbours)", {"format": "adjlist"})
MATRIX: Choice = ("a matrix", {"format": "matrix"})
TWO_MODE_MATRIX: Choice = ("a two-mode matrix", {"format": "matrix", "two_mode": True})
ONE_MODE_MATRIX: Choice = ("a one-mode matrix", {"format": "matrix", "two_mode": False})


@dataclass(frozen=True)
class Options:
    """The options of `mnc.read_graph`. None leaves a question to the content."""

    directed: bool | None = None
    nodes: Any = None
    format: str | None = None
    two_mode: bool | None = None
    weight: Any = None
    zeros: str | None = None
    repeats: str = "merge"
    names: str | None = None
    header: bool | None = None
    node_header: bool | None = None
    columns: Sequence[str | int] | None = None
    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    comments: str | None = None
    skip: int = 0
    encoding: str = "utf-8-sig"

    def __post_init__(self) -> None:
        for name in ("directed", "two_mode", "header", "node_header"):
            one_of(name, getattr(self, name), (None, True, False))
        one_of("zeros", self.zeros, (None, "keep", "drop"))
        one_of("repeats", self.repeats, ("merge", "keep"))
        one_of("decimal", self.decimal, (None, ".", ","))
        integer("skip", self.skip)

    def given(self) -> dict[str, Any]:
        """Return the options that differ from their defaults."""
        given = {n: v for n, v in vars(self).items() if repr(v) != repr(getattr(Options, n))}
        return {n: os.fspath(v) if isinstance(v, os.PathLike) else v for n, v in given.items()}


class Undecided(InputError):
    """A question that only the user can answer. `settle` turns it into the error that they see."""

    choices: Sequence[Choice] = ()


@dataclass
class Origin:
    """What is being read, with which options, and the sentences that its notice has so far."""

    name: str
    options: Options
    unit: str = "line"
    said: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    first_rows: list[list[str]] = field(default_factory=list)

    def say(self, sentence: str) -> None:
        """Add to the notice, once."""
        self.said += [sentence] * (sentence not in self.said)

    def settled(self, **options: Any) -> "Origin":
        """Set options that the content has decided."""
        self.options = replace(self.options, **options)
        return self

    def left_out(self, titles: list[str], kept: Any) -> None:
        """Name the columns that are not in the positions `kept`."""
        if others := [repr(title) for i, title in enumerate(titles) if title and i not in kept]:
            self.say(f"Left out the columns {', '.join(others)}.")

    def refusal(self, problem: str) -> InputError:
        """Return an error about the whole file."""
        return InputError(f"{self.name} {problem}")

    def error(self, line: int, problem: str, *choices: Choice, **values: Any) -> InputError:
        """Return an error that points at a line, and offers any readings that are given.

        ``header={True: "titles", False: "an edge"}`` offers each value of one option.
        """
        choices += tuple((what, {o: value}) for o in values for value, what in values[o].items())
        message = f"{self.name}, {self.unit} {max(line, 0)}: {problem}"
        if not choices:
            return InputError(message)
        rows = ["    " + " | ".join(row).rstrip(" |")[:100] for row in self.first_rows]
        question = Undecided("\n".join([message, "It starts:", *rows] if rows else [message]))
        question.choices = choices
        return question


@collector_paused()
def settle(function: str, source: Any, options: Options, read: Callable[..., Any]) -> Any:
    """Run `read`, which gives a result, its size and its origin, and announce the result.

    If it is undecided, each choice is tried, so that the error offers only calls that work.
    """
    try:
        result, size, origin = read(source, options)
    except InputError as question:
        path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
        choices = question.choices if isinstance(question, Undecided) else ()
        trials = [(what, replace(options, **more)) for what, more in choices]
        lines, offers, failures = [spelt(str(question))], dict[str, str](), list[str]()
        for what, tried in islice(trials, MAX_TRIALS):
            try:
                typed = call(function, path, tried.given())
                offers[typed] = f"As {what}, it has {read(source, tried)[1]}:\n    {typed}"
            except Undecided as then:
                trials += [(f"{what}, and as {w}", replace(tried, **o)) for w, o in then.choices]
            except InputError as error:
                # The likeliest reading is never left out in silence.
                kept = lines if tried is trials[0][1] else failures
                kept.append(spelt(f"As {what}, it fails: {error}"))
        raise InputError("\n".join(lines + ([*offers.values()] or failures))) from None
    notice(spelt(" ".join([f"{origin.name}: {size}.", *origin.said])))
    return result
