"""Brings a folder up to date with a site's files, and touches no file that is not the site's."""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path

from mnc.core.errors import InputError
from mnc.course._files import digest, first_few, write_whole

# Maps each file to the hashes that it may have: two, if a build was interrupted.
RECORD = ".mnc-site.json"


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, and delete those of earlier builds. If one is in the way, do nothing."""
    try:
        _publish(folder, files)
    except OSError as error:
        raise InputError(
            f"Cannot write the site to {folder}: {error.strerror}. Choose another folder."
        ) from None


def _publish(folder: Path, files: Mapping[str, bytes]) -> None:
    record, wanted = _read_record(folder), {name: digest(data) for name, data in files.items()}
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
    names = present.keys() | wanted.keys()
    _write_record(folder, {n: [h[n] for h in (present, wanted) if n in h] for n in names})
    for name in present.keys() - wanted.keys():
        (folder / name).unlink()
        if (folder / name).parent != folder:
            with contextlib.suppress(OSError):  # It still holds something.
                (folder / name).parent.rmdir()
    for name, content in files.items():
        if present.get(name) != wanted[name]:
            write_whole(folder / name, content)
    _write_record(folder, {name: [hashed] for name, hashed in wanted.items()})


def _read_record(folder: Path) -> dict[str, list[str]]:
    try:
        record = dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return {}  # With no record, every file that differs counts as the user's.
    inside = folder.resolve()
    return {n: record[n] for n in record if (folder / n).resolve().is_relative_to(inside)}


def _write_record(folder: Path, files: Mapping[str, list[str]]) -> None:
    record = json.dumps({"format": 1, "files": files}, indent=1, sort_keys=True)
    write_whole(folder / RECORD, record.encode())
