"""The ready keys. They lie apart from the course's notebooks, which all go out to students."""

from pathlib import Path

from mnc.core.files import explained, write
from mnc.course.folders import refuse_originals

KEYS = sorted(Path(__file__).with_name("keys").glob("*.ipynb"))


def copy_keys(folder: Path) -> list[Path]:
    """Copy the keys that the folder lacks, and return the new files."""
    refuse_originals(folder)
    missing = {folder / key.name: key for key in KEYS if not (folder / key.name).exists()}
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for path, key in missing.items():
            write(path, key.read_bytes())
    return list(missing)
