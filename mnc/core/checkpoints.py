"""The file in which a sweep keeps its finished runs. docs/sweeps.md gives the format."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import filelock
import numpy as np

from mnc.core import files
from mnc.core.errors import InputError

FORMAT = 2
MAX_HEADER_BYTES = 10_000
# A run's named values, and the notices that it gave.
Outcome: TypeAlias = tuple[dict[Any, Any], list[str]]


@contextmanager
def held_checkpoint(name: str | os.PathLike[str]) -> Iterator["Checkpoint"]:
    """Open a checkpoint, and keep other sweeps out until the block or the process ends."""
    if not isinstance(name, str | os.PathLike):
        raise InputError("checkpoint takes a file's name, such as checkpoint='runs.jsonl'.")
    path = Path(name).expanduser().absolute()  # A run may change the current folder.
    real = Path(os.path.realpath(path))
    with ExitStack() as stack:
        with files.explained(f"the checkpoint {path}"):
            files.guard(path, replace=True)
            path.open("ab").close()
            try:
                stack.enter_context(filelock.FileLock(real.with_name(f".{real.name}.lock"), 0))
            except filelock.Timeout:
                raise InputError(
                    f"Another sweep is using {path} right now. Wait for it or interrupt it, "
                    "or give this sweep a checkpoint of its own."
                ) from None
            checkpoint = Checkpoint(path)
        yield checkpoint


class Checkpoint:
    """A file of JSON lines: a header, then a line per finished run."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.header: dict[str, Any] = {}
        self.finished: dict[int, Outcome] = {}
        with path.open("rb") as file:
            if first := file.readline(MAX_HEADER_BYTES):
                self.header = self._header(first)
            for line in file:
                self._take(line)

    def describe(self, **header: Any) -> None:
        """Say in the header whose runs these are, and keep them all."""
        header = {"mnc_sweep": FORMAT, **header}
        if header != self.header:
            with files.explained(f"the checkpoint {self.path}"):
                runs = b"".join(self.path.read_bytes().partition(b"\n")[1:])
                files.write(self.path, json.dumps(header).encode() + runs, replace=True)
            self.header = header

    def add(self, run: int, outcome: Outcome) -> None:
        """Append a run. The line break comes first, so that a torn line spoils no other."""
        values, notices = outcome
        pairs = [[_encoded(name, name), _encoded(value, name)] for name, value in values.items()]
        line = json.dumps({"run": run, "values": pairs, "notices": notices})
        remedy = "Put that right and make the same call again: the finished runs are kept."
        with files.explained(f"the checkpoint {self.path}", remedy), self.path.open("a+b") as file:
            file.seek(0)
            first = file.readline(MAX_HEADER_BYTES)
            if not first or self._header(first) != self.header:
                raise InputError(
                    f"{self.path} was deleted or replaced while this sweep ran. "
                    "Start it again, with a checkpoint of its own."
                )
            file.write(b"\n" + line.encode())

    def _header(self, line: bytes) -> dict[str, Any]:
        try:
            header = json.loads(line)
            version = header["mnc_sweep"]
        except (ValueError, LookupError, TypeError):
            raise InputError(
                f"{self.path} exists and is not a sweep's checkpoint. Choose another name."
            ) from None
        if version not in (1, FORMAT):
            raise InputError(f"{self.path} was written by a newer mnc. Upgrade to resume it.")
        return header

    def _take(self, line: bytes) -> None:
        try:
            record = json.loads(line)
            values = {_decoded(name): _decoded(value) for name, value in record["values"]}
            self.finished[record["run"]] = values, record["notices"]
        except (ValueError, LookupError, TypeError):
            pass  # A line that a crash cut short. Its run is done again.


def _encoded(value: Any, name: Any) -> Any:
    """Keep the types too, so that a resumed table equals an uninterrupted one."""
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufU":
        return {"numpy": value.tolist(), "dtype": value.dtype.str, "shape": value.shape}
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, list):
        return [_encoded(part, name) for part in value]
    if isinstance(value, tuple):
        return {"tuple": _encoded(list(value), name)}
    raise InputError(
        f"A checkpoint holds numbers, text, and lists or arrays of them, but the result {name!r} "
        f"holds a {type(value).__name__}. Return the numbers that you need from it."
    )


def _decoded(value: Any) -> Any:
    if isinstance(value, list):
        return [_decoded(part) for part in value]
    if not isinstance(value, dict):
        return value
    if "tuple" in value:
        return tuple(_decoded(value["tuple"]))
    array = np.array(value["numpy"], value["dtype"]).reshape(value["shape"])
    return array if array.ndim else array[()]  # With no axes, it was a NumPy scalar.
