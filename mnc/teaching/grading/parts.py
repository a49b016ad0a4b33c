"""The parts of a key, and how its headings give them names and points."""

import ast
import functools
import math
import re
import string
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from mnc.core.errors import InputError
from mnc.course.cells import Cell
from mnc.teaching.grading.syntax import bound, mentioned

_PROBLEM = re.compile(
    r"(?:(?:Problem|Question|Exercise|Task) +|(?:Problem|Question|Exercise|Task|Q|Ex)\.? *#?(?=\d))"
    r"([A-Z]?\d\w*(?:\.\w+)*(?: ?\([a-z]\))?|[IVX]+\b|[A-Z]\b)",
    re.I,
)
_PIECE = re.compile(
    r"(?:Part +\(?(?=\w{1,3}\b)|\(?(?=(?:[a-z]|[ivx]+|\d+)[.)](?:\s|$)))(\w+)", re.I
)
_AMOUNT = r"(?:(\d*[.,]?\d+) *(?:point|mark|pt)s?\b\.?|(?:point|mark)s *[:=] *(\d*[.,]?\d+))"
_BRACKETED = re.compile(rf"[(\[](?:[^()\[\]]*? )??{_AMOUNT} *(?:total *)?[)\],;]", re.I)
_TRAILING = re.compile(rf"(?:[–—:·|/]|[,.] | -+|worth|^) *{_AMOUNT} *(?:$|[–—:·|-])", re.I)
_BOLD, _PLAIN = 7, 8  # as levels of heading


@dataclass(frozen=True)
class Part:
    """One thing to mark: a call of the course's `check`, tests, a written answer or a task."""

    name: str
    kind: Literal["check", "tests", "text", "task"]
    cell: int  # its place in the student edition
    code: str = ""
    points: float = 1
    open: bool = False
    nbgrader: bool = False  # Its points, and the rules for its tests, are nbgrader's.
    scored: bool = False  # The value of its last line is the mark.

    @functools.cached_property
    def reads(self) -> set[str]:
        """The names that the code takes from the notebook."""
        tree = ast.parse(self.code)
        return mentioned(tree) - bound(tree, inner=True) - {"check"}


@dataclass
class _Heading:
    name: str
    points: float | None = None
    level: int = _PLAIN
    cell: int = -1
    is_problem: bool = False  # It says so, with a word such as Problem.
    parts: list[Part] = field(default_factory=list)
    pieces: list["_Heading"] = field(default_factory=list)


def named(handout: list[Cell], found: list[list[Part]]) -> tuple[list[Part], list[str]]:
    """Name each cell's parts and give them points. Also return remarks on points not counted."""
    remarks: list[str] = []
    problems = [_Heading("")]
    for place, cell in enumerate(handout):
        for heading in _headings(cell, place, remarks):
            last = problems[-1]
            if _is_piece(heading, last):
                last.pieces.append(heading)
            else:
                problems.append(heading)
        (problems[-1].pieces or problems)[-1].parts += found[place]
    title = problems[min(1, len(problems) - 1)]
    if title.level == 1 and not title.name and any(p.is_problem for p in problems):
        title.points = None  # It gives the total.
    taken = {problem.name for problem in problems}
    free = (str(n) for n in range(1, len(handout) + len(problems) + 1) if str(n) not in taken)
    parts = []
    for problem in problems:
        if problem.points is not None and not problem.name and (problem.parts or problem.pieces):
            problem.name = next(free)
        if problem.is_problem or problem.parts or problem.pieces:
            parts += _of_problem(problem, free, remarks, any(p.nbgrader for f in found for p in f))
    for name, count in Counter(part.name for part in parts).items():
        if count > 1:
            raise InputError(f"The key has {count} parts named {name}. Give each its own number.")
    return parts, remarks


def _headings(cell: Cell, place: int, remarks: list[str]) -> Iterator[_Heading]:
    text = re.sub(r"(?s)```.*?```", "", cell.source) if cell.kind == "markdown" else ""
    text = re.sub(r"(?m)^(\S.*)\n(?:===+|---+) *$", r"## \1", text)
    text = re.sub(r"<h([1-6])[^>]*>", lambda tag: "#" * int(tag[1]) + " ", text)
    for line in map(str.strip, re.sub(r"</?(?:b|strong)>", "**", text).splitlines()):
        bare = " ".join(re.sub(r"</?\w[^<>]*>|[*_\\]", "", line).strip("#>- ").split())
        hashes = len(line) - len(line.lstrip("#"))
        level = hashes or (_BOLD if line.startswith(("**", "__")) else _PLAIN)
        label = _PROBLEM.match(bare) or _PIECE.match(bare)
        rest = bare[label.end() :] if label else bare
        worth = _BRACKETED.search(rest) or (_TRAILING.search(rest) if level < _PLAIN else None)
        points = float((worth[1] or worth[2]).replace(",", ".")) if worth else None
        is_problem = bool(label and label.re is _PROBLEM)
        name = re.sub(r"[ ()]", "", label[1]) if label else ""
        alone = bool(re.fullmatch(r"(\*\*|__)[^*]*\1", line))
        lettered = bool(hashes and label and label[0].startswith("("))
        if (worth and (label or hashes or alone)) or (is_problem and (hashes or alone)) or lettered:
            yield _Heading(name, points, level, place, is_problem)
        elif not worth and not hashes:
            continue
        if (worth and not (label or hashes or alone)) or (
            not worth and re.search(_AMOUNT, rest, re.I)
        ):
            remarks.append(
                f"The points in {bare[:60]!r} are not counted. To count them, write a heading "
                "such as ## Problem 1 (2 points)."
            )


def _is_piece(heading: _Heading, problem: _Heading) -> bool:
    """Whether a heading divides the problem above it, as (a) or Problem 1a does Problem 1."""
    if heading.is_problem:
        extends = re.fullmatch(rf"{re.escape(problem.name)}(\.\w+|[a-z])", heading.name)
        return bool(problem.name and extends)
    if not problem.name:
        return problem.points is not None and heading.name.islower()
    return heading.level > problem.level or (heading.name.islower() and not problem.name.islower())


def _of_problem(
    problem: _Heading, free: Iterator[str], remarks: list[str], nbgrader: bool
) -> list[Part]:
    for last, piece in enumerate(problem.pieces):
        # One cell may ask (a), (b) and (c), and a cell for each then follows.
        together = [p for p in problem.pieces[: last + 1] if p.cell == piece.cell]
        if len(together) == len(piece.parts):
            for each, part in zip(together, piece.parts, strict=True):
                each.parts = [part]
    groups = [problem, *problem.pieces]
    parts = [part for group in groups for part in group.parts]
    settled = {part.cell for part in parts if part.nbgrader}
    points = {id(part): part.points for part in parts}
    for group in [*problem.pieces, problem]:
        within = parts if group is problem else group.parts
        if group.points is None:
            continue
        sharing = [part for part in within if part.cell not in settled]
        left = group.points - sum(points[id(part)] for part in within if part.cell in settled)
        name = _full_name(group, problem)
        if sharing and (left > 0 or left == group.points):
            points |= {id(part): left / len(sharing) for part in sharing}
            settled |= {part.cell for part in sharing}
        elif sharing or not math.isclose(left, 0, abs_tol=1e-9):
            fault = (
                f"Problem {name} has {group.points:g} points, but its parts have "
                f"{group.points - left:g}{' and more' if sharing else ''}."
                if within
                else f"Problem {name} has points, but nothing to mark. Add hidden tests to it, or "
                "a Markdown cell with solution markers for a written answer."
            )
            if not nbgrader or sharing:
                raise InputError(f"{fault} Correct the heading." if within else fault)
            remarks.append(f"{fault} The points in nbgrader's cells count.")
    names = {}
    by_piece = all(piece.name for piece in problem.pieces) and not problem.parts
    for group, within in [(g, g.parts) for g in problem.pieces] if by_piece else [(problem, parts)]:
        stem = _full_name(group, problem)
        for number, part in enumerate(within):
            laps, place = divmod(number, 26)  # After z come aa, bb and so on.
            suffix = string.ascii_lowercase[place] * (laps + 1)
            if stem[-1:].islower():
                suffix = f".{number + 1}"
            name = stem + suffix * (len(within) > 1)
            names[id(part)] = part.name or (name if stem else next(free))
    return [replace(part, name=names[id(part)], points=points[id(part)]) for part in parts]


def _full_name(heading: _Heading, problem: _Heading) -> str:
    if heading is problem or heading.is_problem:
        return heading.name
    return problem.name + "." * heading.name[:1].isdigit() + heading.name
