"""Reads a key: a notebook with solutions, whose checks are the parts that earn marks."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat

from mnc.core.errors import InputError
from mnc.course import editions, problems
from mnc.course.cells import CHECK_CALL, Cell, as_cell, read_cells
from mnc.course.checking import checks
from mnc.teaching.grading.parts import Part, named
from mnc.teaching.grading.syntax import bound, mentioned, opening, parse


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
    remarks: list[str]  # for its author
    binds: list[set[str]]  # the names that each cell of the handout defines, once it is solved
    given: dict[int, str]  # by place, the code that runs as written, whatever students make of it
    protected: set[str]  # the names that only such code defines

    @property
    def seeded(self) -> bool:
        """Whether it differs from student to student."""
        code = [cell.source for cell in self.solved if cell.kind == "code"]
        return any("student_seed" in text for text in code + [part.code for part in self.parts])

    def part_at(self, place: int) -> Part:
        """Return the part that a cell of the handout leads up to."""
        return next((part for part in self.parts if part.cell >= place), self.parts[-1])


def read_key(path: Path) -> Key:
    """Find the parts of a key, and refuse one that could not be marked fairly."""
    notebook = _read(path)
    _refuse_unmarkable(notebook)
    edition = editions.student_edition(notebook)
    kept = [cell for cell in notebook.cells if not editions.is_worked_solution(cell)]
    handout = list(map(as_cell, edition.cells))
    parts, remarks = named(handout, [list(_parts_of_cell(c, i)) for i, c in enumerate(kept)])
    if not parts:
        raise InputError(
            f"{path.name} has nothing to mark. Put assert statements between ### BEGIN HIDDEN "
            "TESTS and ### END HIDDEN TESTS, and give the notebook that has the solutions."
        )
    solved = [
        as_cell(cell)._replace(source=editions.without(cell, [editions.HIDDEN_TESTS]))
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
    sources = [cell.source if cell.cell_type == "code" else "" for cell in kept]
    sources = [
        source and editions.without(cell, [editions.HIDDEN_TESTS, editions.MARK_SCHEME])
        for source, cell in zip(sources, kept, strict=True)
    ]
    given = _given(kept, handout)
    rest = [source.removeprefix(given.get(place, "")) for place, source in enumerate(sources)]
    protected = _all_bound(given.values()) - _all_bound(rest)
    binds = [bound(parse(source)) for source in sources]
    return Key(
        path, parts, edition, handout, solved, imports, words, remarks, binds, given, protected
    )


def _read(path: Path) -> nbformat.NotebookNode:
    read_cells(path)  # for its errors
    try:
        return nbformat.reads(path.read_text("utf-8-sig"), 4)
    except (ValueError, nbformat.ValidationError) as error:
        raise InputError(f"{path.name} is damaged: {error}. Save it again in Jupyter.") from None


def _refuse_unmarkable(notebook: nbformat.NotebookNode) -> None:
    """Refuse what nbgrader would, and the little that only nbgrader can mark."""
    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if language.lower() != "python":
        raise InputError(f"The key is in {language}, and mnc marks only Python.")
    for cell in notebook.cells:
        nbgrader, fault = cell.metadata.get("nbgrader", {}), ""
        points, is_code = nbgrader.get("points"), cell.cell_type == "code"
        if is_code and re.search(r"(?m)^\s*#.*AUTOTEST", cell.source):
            fault = "has an AUTOTEST line, which mnc cannot expand. Write assert statements instead"
        elif not (nbgrader.get("grade") or nbgrader.get("task")):
            continue
        elif not re.fullmatch(r"\d*\.?\d+", str(points)):
            fault = f"is graded, but its points are {points!r}. Give it a number, 0 or more"
        elif not (is_code or nbgrader.get("solution") or nbgrader.get("task")):
            fault = "is graded, but is not code. Make it a manually graded answer or task"
        elif is_code and nbgrader.get("task"):
            fault = "is a task. Make it a Markdown cell"
        if fault:
            raise InputError(f"{opening(cell.source)} {fault}.")


def _given(cells: list[nbformat.NotebookNode], handout: list[Cell]) -> dict[int, str]:
    """Find nbgrader's locked cells, and the starter code that depends on the student's seed."""
    given, seeded = {}, {"student_seed"}
    for place, (cell, shown) in enumerate(zip(cells, handout, strict=True)):
        nbgrader, regions = cell.metadata.get("nbgrader", {}), editions.regions(cell)
        if cell.cell_type != "code":
            continue
        start = min((region.start for region in regions), default=cell.source.count("\n") + 1)
        stop = 0
        for statement in parse(cell.source).body:
            uses_seed = mentioned(statement) & seeded or "student_seed(" in ast.unparse(statement)
            if uses_seed and bound(statement) and (statement.end_lineno or 0) <= start:
                seeded |= bound(statement)
                stop = statement.end_lineno or 0
        if nbgrader.get("grade") and not nbgrader.get("solution"):
            continue  # Its tests run as written anyway.
        if nbgrader.get("locked") and not nbgrader.get("solution") and not regions:
            given[place] = shown.source
        elif stop:
            given[place] = "\n".join(shown.source.split("\n")[:stop])
    return given


def _all_bound(sources: Iterable[str]) -> set[str]:
    return set().union(*(bound(parse(source)) for source in sources))


def _parts_of_cell(cell: nbformat.NotebookNode, place: int) -> Iterator[Part]:
    regions, nbgrader = editions.regions(cell), cell.metadata.get("nbgrader", {})
    solutions = [region for region in regions if region.kind == editions.SOLUTION]
    hidden = [region for region in regions if region.kind == editions.HIDDEN_TESTS]
    graded = bool(nbgrader.get("grade") or nbgrader.get("task"))
    points = float(nbgrader["points"]) if graded else 1
    if cell.cell_type != "code" or (nbgrader.get("grade") and nbgrader.get("solution")):
        if hidden:
            raise InputError(f"{opening(cell.source)} has hidden tests, but is not a test cell.")
        if nbgrader.get("task"):
            yield Part("", "task", place, points=points, open=True, nbgrader=True)
        elif solutions:
            yield Part("", "text", place, points=points, open=True, nbgrader=graded)
        return
    solved_by = solutions[-1].stop if solutions else 0
    statements = [line for line in parse(cell.source).body if line.lineno > solved_by]
    if hidden or nbgrader.get("grade"):
        if not statements or (hidden and statements[0].lineno > hidden[0].stop):
            raise InputError(
                f"{opening(cell.source)} has hidden tests that are empty, or come before the end "
                "of a solution. Put them last in the cell, outside any function."
            )
        code, last = "\n".join(map(ast.unparse, statements)), statements[-1]
        # Jupyter shows the value of a last line that has no semicolon, and nbgrader reads that.
        ending = cell.source.split("\n")[(last.end_lineno or 1) - 1].encode()[last.end_col_offset :]
        shown = isinstance(last, ast.Expr) and not ending.lstrip().startswith(b";")
        scored = shown and (graded or not re.search(r"assert|raise", code))
        yield Part("", "tests", place, code, points, nbgrader=graded, scored=scored)
        return
    for statement in statements:
        code = ast.unparse(statement)
        if call := re.match(rf"(?:mnc\.course\.)?({CHECK_CALL}, .*)", code):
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
    secret = set().union(*(bound(tree, inner=True) for tree in _trees(solved))) - told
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


def _trees(cells: Iterable[Cell]) -> list[ast.Module]:
    return [parse(cell.source) for cell in cells if cell.kind == "code"]
