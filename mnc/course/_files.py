"""What the commands share in dealing with a user's folders."""

import hashlib
import os
from pathlib import Path

import mnc
from mnc.core.drafts import draft_beside
from mnc.core.errors import InputError
from mnc.core.settings import bundled


def refuse_originals(folder: Path) -> None:
    """Keep a command from writing among the files that the course is made from."""
    originals = (Path(mnc.__file__).parent, bundled("notebooks"), bundled("docs"))
    if any(folder.resolve().is_relative_to(path.resolve()) for path in originals):
        raise InputError(f"{folder} holds the course's originals. Choose a folder of your own.")


def digest(content: bytes) -> str:
    """Return the hash by which a record knows a file."""
    return hashlib.sha256(content).hexdigest()


def write_whole(target: Path, content: bytes) -> None:
    """Write all or nothing: half a file would later pass for an edited one."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with draft_beside(target) as draft:
        draft.write_bytes(content)
        draft.replace(target)


def first_few(names: list[str]) -> str:
    """List five names for a message, and count the rest."""
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def pin_data_folders() -> None:
    """Make the data's paths absolute, since a kernel starts in its notebook's folder."""
    for variable in ("MNC_DATA_DIR", "MNC_DATA_MIRROR"):
        if (value := os.environ.get(variable)) and "://" not in value:
            os.environ[variable] = str(Path(value).expanduser().absolute())
