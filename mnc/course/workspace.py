"""Keeps the student's own copy of the course up to date, without ever overwriting their work."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from mnc.core.errors import InputError
from mnc.core.settings import bundled
from mnc.course._files import digest, refuse_originals, write_whole
from mnc.course.editions import student_edition

# Maps each notebook to the SHA-256 of the copy that was handed out. Students store this file, so
# every later release must read it.
RECORD = ".mnc-course.json"
RECORD_FORMAT = 1


@dataclass
class Changes:
    """What `hand_out` did, as paths inside the student's folder."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)


def hand_out(folder: Path, *, solutions: bool = False) -> Changes:
    """Copy the missing notebooks, and update those that hold no work of the student's."""
    refuse_originals(folder)
    changes, record = Changes(), _read_record(folder / RECORD)
    try:
        for name, content in _course_files(bundled("notebooks"), solutions):
            target, newest = folder / name, digest(content)
            present = _hashes(target.read_bytes(), content) if target.exists() else set()
            if present and not present & {newest, record.get(name)}:
                if record.get(name) != newest:
                    changes.outdated.append(name)
                continue
            if newest not in present:
                write_whole(target, content)
                (changes.updated if present else changes.added).append(name)
            record[name] = newest
        saved = {"format": RECORD_FORMAT, "notebooks": record}
        write_whole(folder / RECORD, json.dumps(saved, indent=1).encode())
    except OSError as error:
        raise InputError(
            f"Cannot write the course to {folder}: {error.strerror}. Choose another folder."
        ) from None
    return changes


def _course_files(source: Path, solutions: bool) -> Iterator[tuple[str, bytes]]:
    for path in sorted([*source.glob("*.ipynb"), *source.glob("[!.]*/*.ipynb")]):
        name = path.relative_to(source).as_posix()
        if path.parent.name != "problems":
            yield name, path.read_bytes()
            continue
        yield name, nbformat.writes(student_edition(nbformat.read(path, 4))).encode() + b"\n"
        if solutions:
            yield f"solutions/{path.name}", path.read_bytes()


def _hashes(notebook: bytes, original: bytes) -> set[str]:
    """Hash a notebook as it is, and without what JupyterLab saves in one that was only opened."""
    hashes = {digest(notebook)}
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        opened, given = json.loads(notebook), json.loads(original)["metadata"]
        opened["metadata"]["language_info"] = given["language_info"]
        opened["metadata"]["kernelspec"]["display_name"] = given["kernelspec"]["display_name"]
        as_nbformat_writes = json.dumps(opened, indent=1, sort_keys=True, ensure_ascii=False)
        hashes.add(digest(f"{as_nbformat_writes}\n".encode()))
    return hashes


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())["notebooks"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}  # With no record, every notebook that differs counts as the student's work.
