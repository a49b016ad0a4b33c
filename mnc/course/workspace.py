"""Keeps the student's own copy of the course up to date, without ever overwriting their work."""

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from mnc.core.errors import InputError
from mnc.core.settings import bundled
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
    """Copy the missing notebooks, and update those that are still exactly as handed out."""
    source = bundled("notebooks").resolve()
    if folder.resolve().is_relative_to(source):
        raise InputError(f"{folder} holds the course's originals. Choose a folder of your own.")
    changes, record = Changes(), _read_record(folder / RECORD)
    try:
        for name, content in _course_files(source, solutions):
            target, newest = folder / name, digest(content)
            present = digest(target.read_bytes()) if target.exists() else None
            if present not in (None, newest, record.get(name)):
                if record.get(name) != newest:
                    changes.outdated.append(name)
                continue
            if present != newest:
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


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())["notebooks"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}  # With no record, every notebook that differs counts as the student's work.


def digest(content: bytes) -> str:
    """Return the hash by which a record knows a file."""
    return hashlib.sha256(content).hexdigest()


def write_whole(target: Path, content: bytes) -> None:
    """Write all or nothing: half a file would later pass for an edited one."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(content)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
