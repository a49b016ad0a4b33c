"""Frames as plain data: trees of parts that are named by their content, so none is kept twice."""

import hashlib
import json
import math
import zlib
from collections.abc import Container, Iterable
from typing import Any

import numpy as np

# A shorter array costs less in the JSON than its key would.
INLINE = 8


class Part:
    """An array, or JSON in which arrays and other parts stand as ``{"$": key}``."""

    def __init__(self, value: Any) -> None:
        self.needs: dict[str, Part] = {}
        if isinstance(value, np.ndarray):
            array = _narrowed(value)
            self.kind, self.data = array.dtype.str[1:], array.tobytes()
        else:
            text = json.dumps(value, default=self._refer, separators=(",", ":"), allow_nan=False)
            self.kind, self.data = "json", text.encode()
        self.key = hashlib.blake2b(self.data, digest_size=6, salt=self.kind.encode()).hexdigest()

    def _refer(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, np.ndarray) and value.size <= INLINE:
            numbers = (_narrowed(value) if value.dtype.kind == "f" else value).ravel().tolist()
            if math.isfinite(sum(numbers)):
                return numbers
        part = value if isinstance(value, Part) else Part(np.asarray(value))
        self.needs |= part.needs
        self.needs[part.key] = part
        return {"$": part.key}


def _narrowed(array: np.ndarray) -> np.ndarray:
    """Return an array in the smallest of the types that the script reads."""
    if array.dtype.kind == "f":
        return array.astype("<f4", copy=False)
    if array.dtype == np.uint8 or not array.size:
        return array.astype("u1", copy=False)
    low, high = array.min(), array.max()
    if low < 0 or high >= 2**32:
        return array.astype("<f8")
    return array.astype("u1" if high < 2**8 else "<u2" if high < 2**16 else "<u4")


def pack(frames: Iterable[Part], known: Container[str] = ()) -> bytes:
    """Return a packet of frames and their parts, without the parts that the page has."""
    frames = list(frames)
    parts = {key: p for frame in frames for key, p in frame.needs.items() if key not in known}
    parts |= {frame.key: frame for frame in frames}
    index = [[key, part.kind, len(part.data)] for key, part in parts.items()]
    header = json.dumps({"frames": [f.key for f in frames], "parts": index}, separators=(",", ":"))
    return zlib.compress(b"".join([header.encode(), b"\n", *(p.data for p in parts.values())]), 1)
