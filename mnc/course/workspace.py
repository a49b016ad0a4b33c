"""Keeps the student's own copy of the course up to date, without ever overwriting their work."""

import contextlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from mnc.core.files import explained, write
from mnc.core.settings import bundled
from mnc.course.editions import as_file, student_edition
from mnc.course.folders import digest, read_record, refuse_originals, write_record

# Maps each notebook to the SHA-256 of the copy that was handed out.
RECORD = ".mnc-course.json"
DEFAULT_FOLDER = Path("course")


@dataclass
class Changes:
    """What `hand_out` did, as paths inside the student's folder."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)


def served_course() -> Path | None:
    """Return the course that JupyterLab has open, if this is one of its terminals."""
    root = os.environ.get("JUPYTER_SERVER_ROOT")
    return Path(root).resolve() if root and Path(root, RECORD).exists() else None


def course_folder(named: Path = DEFAULT_FOLDER) -> Path:
    """Return the folder that is meant: inside a course, that course and not a new one within it."""
    if named == DEFAULT_FOLDER and (served := served_course()):
        return served  # Its terminals may start outside it.
    if (named / RECORD).exists():
        return named
    whole = named.resolve()
    if named == DEFAULT_FOLDER:
        return next((above for above in whole.parents if (above / RECORD).exists()), named)
    is_part = whole.name in {"problems", "solutions", "demos"} and (whole.parent / RECORD).exists()
    return whole.parent if is_part else named


def hand_out(folder: Path, *, solutions: bool = False) -> Changes:
    """Copy the missing notebooks, and update those that hold no work of the student's."""
    refuse_originals(folder)
    changes, record = Changes(), read_record(folder / RECORD, "notebooks")
    with explained(f"the course to {folder}", "Choose another folder."):
        for name, content in _course_files(bundled("notebooks")):
            target, newest = folder / name, digest(content)
            # Solutions come on request, and from then on must keep up with their checks.
            if name.startswith("solutions/") and not (solutions or target.exists()):
                continue
            present = _hashes(target.read_bytes(), content) if target.exists() else set()
            if present and not present & {newest, record.get(name)}:
                if record.get(name) != newest:
                    changes.outdated.append(name)
                continue
            if newest not in present:
                target.parent.mkdir(parents=True, exist_ok=True)
                write(target, content, replace=True)
                (changes.updated if present else changes.added).append(name)
            record[name] = newest
        write_record(folder / RECORD, "notebooks", record)
    return changes


def _course_files(source: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted([*source.glob("*.ipynb"), *source.glob("[!.]*/*.ipynb")]):
        name = path.relative_to(source).as_posix()
        content = _with_lf(path.read_bytes())
        if path.parent.name != "problems":
            yield name, content
            continue
        yield name, as_file(student_edition(nbformat.read(path, 4)))
        yield f"solutions/{path.name}", content


def _with_lf(notebook: bytes) -> bytes:
    """Undo the line ends that git and Jupyter write on Windows. JSON's strings hold none."""
    return notebook.replace(b"\r\n", b"\n")


def _hashes(notebook: bytes, original: bytes) -> set[str]:
    """Hash a notebook as it is, and without what JupyterLab saves in one that was only opened."""
    forms = [_with_lf(notebook)]
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        opened, given = json.loads(notebook), json.loads(original)["metadata"]
        opened["metadata"]["language_info"] = given["language_info"]
        opened["metadata"]["kernelspec"]["display_name"] = given["kernelspec"]["display_name"]
        as_nbformat_writes = json.dumps(opened, indent=1, sort_keys=True, ensure_ascii=False)
        forms.append(f"{as_nbformat_writes}\n".encode())
    # A record may hold the hash of a copy with either kind of line end.
    return {digest(form.replace(b"\n", end)) for form in forms for end in (b"\n", b"\r\n")}
