"""What the commands share in dealing with a user's folders."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import mnc
from mnc.core.errors import InputError
from mnc.core.files import write
from mnc.core.settings import bundled


def refuse_originals(folder: Path) -> None:
    """Keep a command from writing among the files that the course is made from."""
    originals = (Path(mnc.__file__).parent, bundled("notebooks"), bundled("docs"))
    if any(folder.resolve().is_relative_to(path.resolve()) for path in originals):
        raise InputError(f"{folder} holds the course's originals. Choose a folder of your own.")


def digest(content: bytes) -> str:
    """Return the hash by which a record knows a file."""
    return hashlib.sha256(content).hexdigest()


def read_record(path: Path, field: str) -> dict[str, Any]:
    """Return the hashes of what mnc wrote. Without them, a file that differs is the user's."""
    try:
        return dict(json.loads(path.read_bytes())[field])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def write_record(path: Path, field: str, hashes: Mapping[str, Any]) -> None:
    """Save the hashes of what mnc wrote. Users keep this file, so later releases must read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    record = json.dumps({"format": 1, field: hashes}, indent=1, sort_keys=True)
    write(path, record.encode(), replace=True)


def first_few(names: list[str]) -> str:
    """List five names for a message, and count the rest."""
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def pin_data_folders() -> None:
    """Make the data's paths absolute, since a kernel starts in its notebook's folder."""
    for variable in ("MNC_DATA_DIR", "MNC_DATA_MIRROR"):
        if (value := os.environ.get(variable)) and "://" not in value:
            os.environ[variable] = str(Path(value).expanduser().absolute())
