"""Finds a demo, and serves it with Voilà."""

import json
import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mnc.core.errors import InputError
from mnc.core.settings import bundled
from mnc.course.cells import read_cells
from mnc.course.folders import pin_data_folders

TEMPLATES = Path(__file__).parent / "templates"
# Chapters whose explorers need more than `read_graph` gives.
READERS = {"07-hypergraphs": "read_hypergraph", "11-road-networks": "roads.read"}


@dataclass
class Lecture:
    """A demo notebook, and the explorer to open it at."""

    path: Path
    start: str | None = None

    @property
    def code(self) -> str:
        """All of its code."""
        return "\n".join(cell.source for cell in read_cells(self.path) if cell.kind == "code")

    @property
    def explorers(self) -> list[str]:
        """Names of the catalogue's explorers that it shows."""
        return list(dict.fromkeys(re.findall(r"mnc\.explore\.(\w+)", self.code)))


def chapters() -> list[Lecture]:
    """Return the demos that come with the course."""
    return [Lecture(path) for path in sorted(bundled("notebooks").glob("demos/*.ipynb"))]


def find(name: str) -> Lecture:
    """Find a notebook by its path, or a chapter by its number, its name or one of its explorers."""
    if name.lower().endswith(".ipynb"):
        return Lecture(Path(name).expanduser())
    wanted = re.sub(r"[\s_]+", "-", name.strip().lower())
    wanted = re.sub(r"^(ch(apter)?-?)?0*(?=\d)", "", wanted)
    exact, by_explorer, partial = [], [], []
    for lecture in chapters():
        stem = lecture.path.stem.lstrip("0")
        number, title = stem.split("-", 1)
        if wanted in (stem, number, title):
            exact.append(lecture)
        if wanted.replace("-", "_") in lecture.explorers:
            by_explorer.append(Lecture(lecture.path, wanted.replace("-", "_")))
        if wanted and wanted in title:
            partial.append(lecture)
    found = exact or by_explorer or partial
    if not found:
        raise InputError(f"No demo is called {name!r}. `mnc demo` lists them.")
    if len(found) > 1:
        names = " and ".join(lecture.path.stem for lecture in found)
        raise InputError(f"{name!r} fits {names}. Give the chapter's number.")
    return found[0]


def serve(
    lecture: Lecture,
    *,
    graph: Path | None,
    port: int,
    browser: bool,
    reading: dict[str, Any] | None = None,
) -> None:
    """Serve a demo on this machine only, behind a token, until interrupted."""
    options = _options(lecture, graph, reading or {})
    from mnc.teaching.demo_server import run_server

    os.environ.update(MNC_LECTURE="1", MNC_QUIET="1", MNC_DEMO=options)
    jupyter_path = [str(TEMPLATES), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, jupyter_path))
    pin_data_folders()
    with tempfile.TemporaryDirectory(prefix="mnc-demo-") as scratch:
        path = lecture.path.absolute()
        # A kernel works in its notebook's folder, which must not be the installed package.
        if path.is_relative_to(bundled("notebooks")):
            path = Path(shutil.copy(path, scratch))
        run_server(path, port=port, browser=browser)


def _options(lecture: Lecture, graph: Path | None, reading: dict[str, Any]) -> str:
    """Check all that can be checked before the lecture starts."""
    options: dict[str, Any] = {"start": lecture.start}
    code = lecture.code  # This refuses a file that is no notebook.
    if graph is not None:
        from mnc.course.demo import read_subject

        if "Demo(" not in code:
            raise InputError(
                f"{lecture.path.name} has no mnc.course.Demo to take --graph. "
                "Read the graph in the notebook instead."
            )
        reader, path = READERS.get(lecture.path.stem, "read_graph"), str(graph.absolute())
        if reading.get("nodes"):
            reading = reading | {"nodes": os.path.abspath(os.path.expanduser(reading["nodes"]))}
        read_subject(reader, str(graph), reading)
        options |= {"reader": reader, "path": path, "reading": reading}
    return json.dumps(options)
