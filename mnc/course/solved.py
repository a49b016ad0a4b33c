"""What a student has solved, read from the verdicts that their notebooks already hold."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.core.notices import as_html, notice
from mnc.core.settings import bundled
from mnc.course.cells import read_cells, read_each
from mnc.course.checking import LOOKS, Status, latest_statuses

_STATUS_OF = {words: status for status, (words, _colour) in LOOKS.items()}
_VERDICT = re.compile(rf"^Problem (\S+): ({'|'.join(map(re.escape, _STATUS_OF))})", re.M)
# An open question has no right answer, so to have written one is all that can be seen.
DONE = ("correct", "open")


@dataclass(frozen=True, repr=False)
class Progress:
    """The status of each part of one problem notebook, as `Verdict` has it."""

    parts: dict[str, Status]

    @property
    def headline(self) -> str:
        """How many parts are done."""
        done = sum(status in DONE for status in self.parts.values())
        return f"{done} of {len(self.parts)} parts done"

    def having(self, *statuses: Status) -> list[str]:
        """List the parts with one of these statuses."""
        return [part for part, status in self.parts.items() if status in statuses]

    def __repr__(self) -> str:
        lines = [f"  {words}  {', '.join(parts)}" for words, _, parts in self._groups()]
        return "\n".join([self.headline, *lines])

    def _repr_html_(self) -> str:
        rows = []
        for words, colour, parts in self._groups():
            style = f"border:2px solid {colour};border-radius:1em;padding:1px 8px"
            chips = " ".join(f'<span style="{style}">{as_html(part)}</span>' for part in parts)
            rows.append(f'<div style="line-height:2.1">{words} {chips}</div>')
        return f"<b>{self.headline}</b>{''.join(rows)}"

    def _groups(self) -> list[tuple[str, str, list[str]]]:
        return [(*LOOKS[status], parts) for status in LOOKS if (parts := self.having(status))]


def progress(notebook: str) -> Progress:
    """Show which parts of a problem notebook you have solved.

    A part has the verdict that its check last gave: in this kernel, or else in the saved notebook.
    An open question is done once it has an answer.

    Parameters
    ----------
    notebook
        The notebook's name in the course, without ``.ipynb``.

    Examples
    --------
    >>> _ = mnc.course.check("1.5a", lambda lon1, lat1, lon2, lat2: 0.0)
    >>> mnc.course.progress("01-graph-theory").parts["1.5a"]
    'wrong'
    """
    one_of("notebook", notebook, list(_sources()))
    return _progress(notebook, _saved_statuses(Path()) | latest_statuses)


def course_progress(folder: Path) -> dict[str, Progress]:
    """Read the saved problem notebooks of a student's course folder."""
    if not (folder / "problems").is_dir():
        raise InputError(
            f"{folder.resolve()} has no folder called problems. "
            "Name the folder that `mnc lab` made, as in `mnc progress course`."
        )
    statuses = _saved_statuses(folder / "problems")
    return {name: _progress(name, statuses) for name in _sources()}


def _sources() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("notebooks").glob("problems/*.ipynb"))}


def _progress(name: str, statuses: dict[str, Status]) -> Progress:
    parts = (part for cell in read_cells(_sources()[name]) for part in cell.checked)
    return Progress({part: statuses.get(part, "not attempted") for part in parts})


def _saved_statuses(folder: Path) -> dict[str, Status]:
    """Read every notebook, since work is renamed to make room for an update. The newest counts."""
    statuses: dict[str, Status] = {}
    for path in sorted(folder.glob("*.ipynb"), key=lambda path: path.stat().st_mtime):
        try:
            shown = "\n".join(read_each(path, _shown))
        except InputError as error:
            notice(f"{error} Its answers are not counted.")
            continue
        for part, words in _VERDICT.findall(shown):
            if _STATUS_OF[words] != "not attempted":
                statuses[part] = _STATUS_OF[words]
    return statuses


def _shown(cell: dict[str, Any]) -> str:
    outputs = cell.get("outputs") or []
    texts = (out.get("data", {}).get("text/plain") or out.get("text", "") for out in outputs)
    return "\n".join(map("".join, texts))
