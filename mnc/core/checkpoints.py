"""The file in which a sweep keeps its finished runs. docs/sweeps.md gives the format."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np

from mnc.core.errors import InputError

FORMAT = 1
# A run's named values, and the notices that it gave.
Outcome: TypeAlias = tuple[dict[Any, Any], list[str]]


class Checkpoint:
    """A file of JSON lines: a header, then a line per finished run."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise InputError("checkpoint takes a file's name, such as checkpoint='runs.jsonl'.")
        self.path = Path(path).expanduser()
        self.header: dict[str, Any] = {}
        self.finished: dict[int, Outcome] = {}
        with self._opened() as file:
            file.seek(0)
            first = file.readline(10_000)
            if first:
                self.header = self._header(first)
            for line in file:
                self._take(line)

    def begin(self, **header: Any) -> None:
        """Write the header of a file that holds no runs."""
        self.header = {"mnc_sweep": FORMAT, **header}
        with self._opened() as file:
            file.truncate(0)
            file.write(json.dumps(self.header).encode())

    def add(self, run: int, outcome: Outcome) -> None:
        """Append a run. The line break comes first, so that a torn line spoils no other."""
        values, notices = outcome
        pairs = [[_encoded(name, name), _encoded(value, name)] for name, value in values.items()]
        with self._opened() as file:
            file.write(
                b"\n" + json.dumps({"run": run, "values": pairs, "notices": notices}).encode()
            )

    def _header(self, line: bytes) -> dict[str, Any]:
        try:
            header = json.loads(line)
            version = header["mnc_sweep"]
        except (ValueError, LookupError, TypeError):
            raise InputError(
                f"{self.path} exists and is not a sweep's checkpoint. Choose another name."
            ) from None
        if version != FORMAT:
            raise InputError(f"{self.path} was written by a newer mnc. Upgrade to resume it.")
        return header

    def _take(self, line: bytes) -> None:
        try:
            record = json.loads(line)
            values = {_decoded(name): _decoded(value) for name, value in record["values"]}
            self.finished[record["run"]] = values, record["notices"]
        except (ValueError, LookupError, TypeError):
            pass  # A line that a crash cut short. Its run is done again.

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("a+b") as file:
                yield file
        except OSError as error:
            raise InputError(
                f"Cannot write the checkpoint {self.path}: {error.strerror}. Choose another place."
            ) from None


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
    return np.array(value["numpy"], value["dtype"]).reshape(value["shape"])[()]
