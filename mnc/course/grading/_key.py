"""Reads a key: a notebook with solutions, whose checks are the parts that earn marks."""

import ast
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from mnc.core.errors import InputError
from mnc.course import editions, problems
from mnc.course._cells import Cell, read_cells
from mnc.course._checking import checks

_HEADING = re.compile(
    r"^#+ +(?:Problem|Question|Exercise|Task) +([A-Z]?\d\w*(?:\.\w+)*|[A-Z]\b)(.*)", re.I | re.M
)
_POINTS = re.compile(r"[(\[] *(\d+(?:[.,]\d+)?) *(?:point|mark|pt)s? *[)\]]", re.I)


@dataclass(frozen=True)
class Part:
    """One thing to mark: a call of the course's `check`, hidden tests, or a written answer."""

    name: str
    kind: Literal["check", "tests", "text"]
    cell: int  # its place in the student edition
    code: str = ""
    points: float = 1
    open: bool = False

    @property
    def reads(self) -> set[str]:
        """The names that the code takes from the notebook."""
        tree = ast.parse(self.code)
        return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)} - _bound(tree) - {"check"}


@dataclass(frozen=True)
class Key:
    """A set of problems."""

    path: Path
    parts: list[Part]
    edition: nbformat.NotebookNode  # as students get it
    handout: list[Cell]  # the cells of that edition
    solved: list[Cell]  # as a perfect student would hand it in
    imports: list[str]
    words: set[str]  # the strings in its code, among them the names of its datasets and files

    def part_at(self, place: int) -> Part:
        """Return the part that a cell of the handout leads up to."""
        return next((part for part in self.parts if part.cell >= place), self.parts[-1])


class _Heading(NamedTuple):
    name: str
    points: float | None
    parts: list[Part]


def read_key(path: Path) -> Key:
    """Find the parts of a key, and refuse one that could not be marked fairly."""
    notebook = _read(path)
    edition = editions.student_edition(notebook)
    kept = [cell for cell in notebook.cells if not editions.is_worked_solution(cell)]
    handout = [Cell(cell.cell_type, cell.source, cell.get("id", "")) for cell in edition.cells]
    parts = _parts(kept, handout)
    if not parts:
        raise InputError(
            f"{path.name} has nothing to mark. Put assert statements between ### BEGIN HIDDEN "
            "TESTS and ### END HIDDEN TESTS, and give the notebook that has the solutions."
        )
    solved = [
        Cell(cell.cell_type, editions.without(cell, [editions.HIDDEN_TESTS]), cell.get("id", ""))
        for cell in notebook.cells
    ]
    _refuse_secret_names(parts, solved, handout)
    imports = list(_imports(handout))
    chapters = {part.name.partition(".")[0] for part in parts if part.kind == "check"}
    modules = [Path(problems.__file__).with_name(f"ch{chapter:0>2}.py") for chapter in chapters]
    code = [part.code for part in parts] + [module.read_text("utf-8") for module in modules]
    words = {
        node.value
        for tree in [*_trees(solved), *map(ast.parse, code)]
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    words |= {f"{statement.split()[1]}.py" for statement in imports}
    return Key(path, parts, edition, handout, solved, imports, words)


def _read(path: Path) -> nbformat.NotebookNode:
    read_cells(path)  # for its errors
    try:
        return nbformat.reads(path.read_text("utf-8-sig"), 4)
    except (ValueError, nbformat.ValidationError) as error:
        raise InputError(f"{path.name} is damaged: {error}. Save it again in Jupyter.") from None


def _parts(cells: list[nbformat.NotebookNode], handout: list[Cell]) -> list[Part]:
    """Name each part after the heading above it, whose points it shares with the others there."""
    headings = [_Heading("", None, [])]
    for place, (cell, shown) in enumerate(zip(cells, handout, strict=True)):
        for name, rest in _HEADING.findall(shown.source) if shown.kind == "markdown" else []:
            worth = _POINTS.search(rest)
            headings.append(
                _Heading(name, float(worth[1].replace(",", ".")) if worth else None, [])
            )
        headings[-1].parts.extend(_parts_of_cell(cell, place))
    parts = []
    for name, points, found in headings:
        if points and not found:
            raise InputError(
                f"Problem {name} has points, but nothing to mark. Add hidden tests to it, or a "
                "Markdown cell with solution markers for a written answer."
            )
        for number, part in enumerate(found):
            letter = string.ascii_lowercase[number % 26] * (number // 26 + 1) * (len(found) > 1)
            label = part.name or (name + letter if name else str(number + 1))
            share = part.points if points is None else points / len(found)
            parts.append(replace(part, name=label, points=share))
    for name, count in Counter(part.name for part in parts).items():
        if count > 1:
            raise InputError(f"The key has {count} parts named {name}. Give each its own number.")
    return parts


def _parts_of_cell(cell: nbformat.NotebookNode, place: int) -> Iterator[Part]:
    regions, nbgrader = editions.regions(cell), cell.metadata.get("nbgrader", {})
    solutions = [region for region in regions if region.kind == editions.SOLUTION]
    hidden = [region for region in regions if region.kind == editions.HIDDEN_TESTS]
    points = nbgrader.get("points", 1)
    if cell.cell_type != "code" or (nbgrader.get("grade") and nbgrader.get("solution")):
        if hidden:
            raise InputError(f"{_opening(cell.source)} has hidden tests, but is not a test cell.")
        if solutions:
            yield Part("", "text", place, points=points, open=True)
        return
    solved_by = solutions[-1].stop if solutions else 0
    statements = [line for line in _parse(cell.source).body if line.lineno > solved_by]
    if hidden or nbgrader.get("grade"):
        if not statements or (hidden and statements[0].lineno > hidden[0].stop):
            raise InputError(
                f"{_opening(cell.source)} has hidden tests that are empty, or come before the end "
                "of a solution. Put them last in the cell, outside any function."
            )
        yield Part("", "tests", place, "\n".join(map(ast.unparse, statements)), points)
        return
    for statement in statements:
        code = ast.unparse(statement)
        if call := re.match(r"(?:mnc\.course\.)?(check\('([\w.]+)', .*)", code):
            known = checks(call[2].partition(".")[0])
            if call[2] not in known:
                raise InputError(
                    f"`check` knows only the course's problems, and {call[2]!r} is not one. For "
                    "your own, write assert statements after ### BEGIN HIDDEN TESTS."
                )
            yield Part(call[2], "check", place, call[1], open=known[call[2]] is None)


def _refuse_secret_names(parts: list[Part], solved: list[Cell], handout: list[Cell]) -> None:
    """A test that needs a solution's own helper passes on the key, and fails every student."""
    told = set(re.findall(r"\w+", "\n".join(cell.source for cell in handout)))
    secret = set().union(*map(_bound, _trees(solved))) - told
    for part in parts:
        for name in sorted(part.reads & secret):
            raise InputError(
                f"The tests of problem {part.name} use `{name}`, which students never see. Name it "
                "in the question or the starter code, or define it inside the hidden tests."
            )


def _imports(cells: list[Cell]) -> Iterator[str]:
    """List the import statements, so that the second word of each is its one module."""
    for statement in (statement for tree in _trees(cells) for statement in tree.body):
        if isinstance(statement, ast.Import):
            yield from (f"import {ast.unparse(alias)}" for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield ast.unparse(statement)


def _bound(tree: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
    return names


def _trees(cells: Iterable[Cell]) -> list[ast.Module]:
    return [_parse(cell.source) for cell in cells if cell.kind == "code"]


def _parse(source: str) -> ast.Module:
    """Parse a cell, magics included, with its lines numbered as in the notebook."""
    # The first line stops IPython from dropping blank lines, and from hiding a %%time cell's code.
    python = TransformerManager().transform_cell("pass\n" + re.sub(r"\A\s*?%%time\b", "#", source))
    try:
        tree = ast.parse(python)
    except SyntaxError as error:
        if source.lstrip().startswith("%%"):
            return ast.parse("")
        raise InputError(
            f"{_opening(source)} is not valid Python, in the key or in its student edition: "
            f"{error.msg}."
        ) from None
    del tree.body[0]
    return ast.increment_lineno(tree, -1)


def _opening(source: str) -> str:
    return f"The cell that starts {source[:40]!r}"
