"""Brings a folder up to date with a site's files, and touches no file that is not the site's."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from mnc.core.errors import InputError
from mnc.core.files import explained, write
from mnc.course.folders import digest, first_few, read_record, write_record

# Maps each file to the hashes that it may have: two, if a build was interrupted.
RECORD = ".mnc-site.json"
REMEDY = "Choose another folder."


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, and delete those of earlier builds. If one is in the way, do nothing."""
    present, wanted = survey(folder, files)
    with explained(f"the site to {folder}", REMEDY):
        names = present.keys() | wanted.keys()
        both = {n: [h[n] for h in (present, wanted) if n in h] for n in names}
        write_record(folder / RECORD, "files", both)
        for name in present.keys() - wanted.keys():
            (folder / name).unlink()
            if (folder / name).parent != folder:
                with contextlib.suppress(OSError):  # It still holds something.
                    (folder / name).parent.rmdir()
        for name, content in files.items():
            if present.get(name) != wanted[name]:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                write(folder / name, content, replace=True)
        write_record(folder / RECORD, "files", {name: [hashed] for name, hashed in wanted.items()})


def survey(folder: Path, files: Mapping[str, bytes]) -> tuple[dict[str, str], dict[str, str]]:
    """Return the hashes of the site's files as they are and should be. Refuse one in the way."""
    with explained(f"the site to {folder}", REMEDY):
        record, wanted = _read_record(folder), {n: digest(data) for n, data in files.items()}
        present = {
            name: digest((folder / name).read_bytes())
            for name in record.keys() | wanted.keys()
            if (folder / name).exists()
        }
    # An edited page of an earlier build counts too: left in place, it might show solutions.
    foreign = sorted(
        name
        for name, found in present.items()
        if found != wanted.get(name) and found not in record.get(name, ())
    )
    if foreign:
        raise InputError(
            f"Nothing was written, because mnc did not write these files in {folder}, or they "
            f"have been edited since: {first_few(foreign)}. Move them away, or choose another "
            "folder."
        )
    return present, wanted


def _read_record(folder: Path) -> dict[str, list[str]]:
    record, inside = read_record(folder / RECORD, "files"), folder.resolve()
    return {n: record[n] for n in record if (folder / n).resolve().is_relative_to(inside)}
