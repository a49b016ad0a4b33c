"""Finds the explorers of the lessons and demos, and records them for the site."""

import ast
import base64
import builtins
import contextlib
import io
import json
import os
import symtable
import tempfile
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import joblib
import nbformat

import mnc
from mnc.core.notices import collect_notices, progress
from mnc.course.folders import digest
from mnc.explore.kit import recording
from mnc.explore.view import View

IMPORTS = "import igraph as ig, numpy as np, pandas as pd, mnc"
IMPORTED = {"ig", "np", "pd", "mnc", *vars(builtins)}


@dataclass
class Job:
    """Cells whose last line is an explorer or a view, and what its recording must hold."""

    cells: tuple[str, ...]
    prompt: str = ""
    settings: list[dict[str, Any]] = field(default_factory=list)

    @property
    def name(self) -> str:
        """What the pages call the recording."""
        return digest("\n".join(self.cells).encode())[:10]


class Recordings:
    """The jobs that the pages have asked for. Equal code is recorded once."""

    def __init__(self) -> None:
        self.jobs: dict[tuple[str, ...], Job] = {}

    def job(self, *cells: str) -> Job:
        """Return the job that runs these cells."""
        return self.jobs.setdefault(cells, Job(cells))

    def of_cell(self, cells: Sequence[nbformat.NotebookNode], index: int) -> Job:
        """Return the job for a lesson's explorer, whose prompt is the prose that follows."""
        job = self.job(*_cells_needed(cells[: index + 1]))
        after = (cell.source for cell in cells[index + 1 :] if cell.cell_type == "markdown")
        job.prompt = _joined(job.prompt, f"\n{next(after, '')}".partition("\n#")[0])
        return job

    def files(self, folder: Path, seconds: float) -> dict[str, tuple[str, bytes]]:
        """Return each job's path and script, by name. One that lacks its data is left out.

        A path has a digest of all that went into it, so a file of an earlier build can be reused.
        """
        source, found, missing = _source_digest(), {}, []
        for job in self.jobs.values():
            asked = json.dumps([source, job.cells, job.prompt, job.settings, seconds], default=str)
            path = f"recordings/{job.name}-{digest(asked.encode())[:10]}.js"
            if (folder / path).is_file():
                found[job.name] = path, (folder / path).read_bytes()
            else:
                missing.append((job, path))
        # Always in other processes: the lessons' cells change the style and the working folder.
        workers = joblib.Parallel(max(2, joblib.cpu_count()), return_as="generator_unordered")
        done = workers(joblib.delayed(_recorded)(*item, seconds) for item in missing)
        with warnings.catch_warnings():
            # joblib replaces a worker that has grown, and loses no work by it.
            warnings.filterwarnings("ignore", "A worker stopped")
            recorded = list(progress(done, "Recording the explorers", total=len(missing)))
        for name, path, packet in recorded:
            if packet:
                text = base64.b64encode(packet).decode()
                found[name] = path, f'mncRecorded("{name}", "{text}");\n'.encode()
        return found


def _joined(prompt: str, more: str) -> str:
    """Join two prompts, with both questions ahead of both answers."""
    (question, _, answer), (next_question, _, next_answer) = (
        text.partition("<details>") for text in (prompt, more)
    )
    return f"{question}\n{next_question}<details>{answer}\n{next_answer}"


def _cells_needed(cells: Sequence[nbformat.NotebookNode]) -> list[str]:
    """Return as few cells as will make the explorer in the last one."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    names = symtable.symtable(code[-1].source, "cell", "exec").get_symbols()
    if all(name.is_local() or name.get_name() in IMPORTED for name in names):
        *setting_up, last = ast.parse(code[-1].source).body
        # `x = f()` and then `x` is the same explorer as `f()`, which a demo may share.
        match setting_up:
            case [ast.Assign([target], value)] if ast.unparse(target) == ast.unparse(last):
                return [ast.unparse(value)]
        return [ast.unparse(ast.parse(code[-1].source))]
    # A section on one's own graph relies on the lesson's first cell alone.
    own = [i for i, cell in enumerate(code) if "own-graph" in cell.metadata.get("tags", [])]
    return [cell.source for cell in ([code[0], *code[own[-1] :]] if own else code)]


def run(cells: Sequence[str]) -> Any:
    """Run cells unseen, and return the value of the last line."""
    names: dict[str, Any] = {"display": lambda *_shown: None}
    *statements, last = ast.parse("\n".join([IMPORTS, *cells])).body
    assert isinstance(last, ast.Expr)
    with contextlib.redirect_stdout(io.StringIO()), collect_notices():
        exec(compile(ast.Module(statements, []), "<lesson>", "exec"), names)
        return eval(compile(ast.Expression(last.value), "<lesson>", "eval"), names)


def _recorded(job: Job, path: str, seconds: float) -> tuple[str, str, bytes | None]:
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    os.environ["MNC_NO_STAND_INS"] = "1"  # The page's text is about the real data.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        try:
            shown = run(job.cells)
            if isinstance(shown, View):
                return job.name, path, shown.widget.packet
            asked: Any = {"prompt": job.prompt, "settings": job.settings, "seconds": seconds}
            return job.name, path, recording.record(shown, **asked)
        except mnc.datasets.DataUnavailable:
            return job.name, path, None
        finally:
            plt.close("all")


def _source_digest() -> str:
    package = Path(mnc.__file__).parent
    sources = (path.read_bytes() for path in sorted(package.rglob("*.py")))
    return digest(b"".join(sources))
