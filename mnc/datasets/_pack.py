"""One archive of all the data, so that a mirror answers one request and not one per file."""

import contextlib
import hashlib
import zipfile
import zlib
from pathlib import Path

from mnc.core.files import drafting
from mnc.datasets._catalogue import File, sources

NAME = "mnc-data.zip"


def write(folder: Path) -> Path:
    """Pack the catalogue's files that are in a folder, and leave the pack there."""
    folder.mkdir(parents=True, exist_ok=True)
    with (
        drafting(folder / NAME, replace=True) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for path in sorted(file.path for file in _every_file()):
            if (folder / path).is_file():
                archive.write(folder / path, path)
    return folder / NAME


def extract(pack: Path, file: File, output: str) -> bool:
    """Copy a file out of the pack, if it is there with the right hash, and say if it was."""
    with (
        contextlib.suppress(FileNotFoundError, KeyError, zipfile.BadZipFile, zlib.error),
        zipfile.ZipFile(pack) as archive,
        archive.open(file.path) as member,
    ):
        content = member.read(file.bytes + 1)
        if hashlib.sha256(content).hexdigest() == file.sha256:
            Path(output).write_bytes(content)
            return True
    return False


def largest() -> File:
    """Describe the pack at its largest: every file uncompressed, with its headers."""
    return File(NAME, "", sum(file.bytes + 1000 for file in _every_file()))


def _every_file() -> set[File]:
    return {file for source in sources().values() for file in source.files.values()}
