"""The one way in which mnc writes a file: whole or not at all, and never over a user's work."""

import contextlib
import itertools
import os
import stat
import uuid
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from mnc.core.errors import InputError

# Whether a file that exists may be replaced, or a function that looks at it and decides.
Replace: TypeAlias = bool | Callable[[Path], bool]
ANOTHER_NAME = "Choose another name, or move it away."


class Occupied(InputError):
    """Something that must be kept has the name."""


def write(
    path: Path, content: bytes, *, replace: Replace = False, remedy: str = ANOTHER_NAME
) -> None:
    """Write a file, or raise `Occupied` or an OSError and leave everything as it was.

    A file that is replaced keeps its mode, and a link stays a link to the new content.
    """
    write_together({path: content}, replace=replace, remedy=remedy)


def write_together(
    contents: Mapping[Path, bytes], *, replace: Replace = False, remedy: str = ANOTHER_NAME
) -> None:
    """Write several files as `write` does. None appears before all are on the disk."""
    with contextlib.ExitStack() as stack:
        for path, content in contents.items():
            draft = stack.enter_context(drafting(path, replace=replace, remedy=remedy))
            draft.write_bytes(content)
            _flush(draft)


def write_numbered(wanted: Path, content: bytes) -> Path:
    """Write a new file under the first of `numbered` that is free, and return that."""
    for path in numbered(wanted):
        with contextlib.suppress(Occupied):
            write(path, content)
            break
    return path


def numbered(wanted: Path) -> Iterator[Path]:
    """Yield marks.csv, marks-2.csv, marks-3.csv and so on."""
    yield wanted
    yield from (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))


def guard(path: Path, *, replace: Replace = False, remedy: str = ANOTHER_NAME) -> bool:
    """Raise `Occupied` if what has this name must be kept. Return whether there is a file."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "no ordinary file"
        raise Occupied(f"{path} is {kind}. Choose another name, for a file.")
    if replace is not True:
        if not (replace and replace(path)):
            raise Occupied(f"{path} exists, so it was left alone. {remedy}")
        if not os.access(path, os.W_OK):
            raise Occupied(f"{path} is read-only. {ANOTHER_NAME}")
    return True


def rehearse(path: Path, *, replace: Replace = False, remedy: str = ANOTHER_NAME) -> None:
    """Raise now what `write` would raise after all the work."""
    guard(path, replace=replace, remedy=remedy)
    with _draft_beside(Path(os.path.realpath(path)), 0o600):
        pass


@contextlib.contextmanager
def drafting(path: Path, *, replace: Replace = False, remedy: str = ANOTHER_NAME) -> Iterator[Path]:
    """Lend an empty file to fill, which becomes `path` if the block ends without an error."""
    exists = guard(path, replace=replace, remedy=remedy)
    target = Path(os.path.realpath(path))
    # The new content of a private file is never readable by others, even for a moment.
    with _draft_beside(target, 0o600 if exists else 0o666) as draft:
        yield draft
        _flush(draft)
        if guard(path, replace=replace, remedy=remedy):
            _inherit(draft, target.stat())
        elif replace is not True:
            try:  # Of two writers that both found the name free, only one gets it.
                target.touch(exist_ok=False)
            except FileExistsError:
                raise Occupied(f"{path} exists, so it was left alone. {remedy}") from None
            with contextlib.ExitStack() as undo:
                undo.callback(target.unlink)
                draft.replace(target)
                undo.pop_all()
            return
        draft.replace(target)


@contextlib.contextmanager
def explained(what: object, remedy: str = "Choose another place.") -> Iterator[None]:
    """Turn the system's refusal to write into an error that names the cause and the remedy."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {what}: {error.strerror or error}. {remedy}") from None


@contextlib.contextmanager
def _draft_beside(target: Path, mode: int) -> Iterator[Path]:
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _flush(draft: Path) -> None:
    """Wait for the disk, since a network share may report only now that it is full."""
    with draft.open("ab") as file:
        os.fsync(file.fileno())


def _inherit(draft: Path, old: os.stat_result) -> None:
    """Pass on the group, owner and mode, as far as the system has them and allows it."""
    for owner, group in [(-1, old.st_gid), (old.st_uid, -1)]:
        with contextlib.suppress(OSError, AttributeError):  # Windows has no chown.
            os.chown(draft, owner, group)
    if draft.stat().st_mode != old.st_mode:
        draft.chmod(stat.S_IMODE(old.st_mode))
