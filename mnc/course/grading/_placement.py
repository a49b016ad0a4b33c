"""Matches a submission's cells to the handout's, to know when each part is due.

A name such as `conclusion` serves several problems in turn, so the checks cannot all wait for the
end of the notebook.
"""

from collections import Counter, defaultdict

from mnc.course._cells import Cell
from mnc.course.editions import WRITE_HERE
from mnc.course.grading._key import Key, Part


def places(cells: list[Cell], key: Key) -> list[int]:
    """Give each cell its place in the handout. One that the student added continues the last."""
    by_part = {part.name: part.cell for part in key.parts if part.kind == "check"}
    openings = Counter(_opening(cell) for cell in key.handout)
    by_opening = {
        _opening(cell): place
        for place, cell in enumerate(key.handout)
        if openings[_opening(cell)] == 1 and cell.lines
    }
    by_id = {(cell.kind, cell.id): place for place, cell in enumerate(key.handout) if cell.id}
    found, place = [], -1
    for cell in cells:
        # Ids come last: some editors change them, and they shift when a notebook is revised.
        clues = [by_part.get(name) for name in reversed(cell.checked)]
        clues += [by_opening.get(_opening(cell)), by_id.get((cell.kind, cell.id)), place]
        place = next(clue for clue in clues if clue is not None)
        found.append(place)
    return found


def due_after(cells: list[Cell], key: Key) -> dict[int, list[Part]]:
    """Say after which cells to check each part: its own, and those that the student added to it."""
    at, due = places(cells, key), defaultdict(list)
    ends = [i for i in range(len(cells)) if at[i : i + 1] != at[i + 1 : i + 2]]
    for part in key.parts:
        # Where its cell was deleted, the nearest one before it stands in.
        home = max((place for place in at if place <= part.cell), default=None)
        for i in [i for i in ends if at[i] == home] or ends[-1:]:
            due[i].append(part)
    return due


def written_answers(cells: list[Cell], key: Key, answered: set[str]) -> dict[str, str]:
    """Collect, for each open question, the text that the student wrote in or beside it.

    Code counts only where `check` got no answer: it may be a comment, or words without quotes.
    """
    given = {line for cell in key.handout for line in cell.lines} | {WRITE_HERE}
    written: dict[str, list[str]] = defaultdict(list)
    for cell, place in zip(cells, places(cells, key), strict=True):
        part = key.part_at(place)
        in_code = place == part.cell and part.name not in answered
        if part.open and (cell.kind != "code" or in_code):
            written[part.name] += [line for line in cell.lines if line not in given]
    return {name: "\n".join(lines) for name, lines in written.items() if lines}


def resembles(cells: list[Cell], key: Key) -> bool:
    """Whether a notebook has one of the key's checks, or one of its problems' headings."""
    names = {part.name for part in key.parts if part.kind == "check"}
    headings = {
        line
        for cell in key.handout
        for line in cell.lines
        if cell.kind == "markdown" and line.startswith("#") and any(map(str.isdigit, line))
    }
    if not names and not headings:  # The key is bare code.
        headings = {line for part in key.parts for line in key.handout[part.cell].lines[:1]}
    return any(names & set(cell.checked) or headings & set(cell.lines) for cell in cells)


def _opening(cell: Cell) -> tuple[str, ...]:
    return cell.kind, *cell.lines[:1]
