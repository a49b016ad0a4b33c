"""The digests in a checkpoint of format 1, which are needed to open one. They must not change.

They knew many objects only by a name, and here they say which.
"""

import functools
import hashlib
import numbers
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.fingerprints import (
    INSTALLED,
    Fingerprint,
    fingerprint,
    global_names,
    imported_by,
    is_library,
    queried_names,
)


def format1_fingerprint(value: Any) -> Fingerprint:
    """Digest a value as format 1 did, and list what that digest does not cover."""
    digest, unseen = hashlib.sha256(), set(fingerprint(value).unseen)
    for part in _parts(value, (), unseen):
        digest.update(part if isinstance(part, bytes) else ascii(part).encode())
        digest.update(b"\0")
    return Fingerprint(digest.hexdigest()[:16], sorted(unseen))


def _parts(value: Any, around: tuple[int, ...], unseen: set[str]) -> Iterator[Any]:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, numbers.Number | str | bytes | range):
        yield value
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        yield from (value.shape, value.tobytes())
    elif id(value) not in around:
        if not _is_covered(value):
            unseen.add(getattr(value, "__name__", f"a {type(value).__name__}"))
        for part in _contents(value):
            yield from _parts(part, (*around, id(value)), unseen)
        yield b"end"


def _is_covered(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return is_library(value.__name__)
    if isinstance(value, FunctionType):
        unrecorded = vars(value) or queried_names(value) or any(imported_by(value))
        return _is_the_users(value) and not unrecorded
    if isinstance(value, set | frozenset):
        return all(isinstance(member, int | float | str) for member in value)
    return type(value) in (list, tuple, dict, CodeType, MethodType, functools.partial)


def _contents(value: Any) -> list[Any]:
    if isinstance(value, list | tuple | np.ndarray):
        return list(value)
    if isinstance(value, set | frozenset):
        return sorted(map(ascii, value))
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, pd.Series | pd.DataFrame):
        return [*(axis.to_numpy() for axis in value.axes), value.to_numpy()]
    if isinstance(value, ig.Graph):
        columns = [
            {name: side[name] for name in side.attributes()} for side in (value.vs, value.es)
        ]
        return [value.vcount(), value.is_directed(), np.array(value.get_edgelist()), *columns]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, FunctionType) and _is_the_users(value):
        read = {name: value.__globals__.get(name) for name in global_names(value.__code__)}
        enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, enclosed, read]
    if isinstance(value, FunctionType | ModuleType | type):
        return [value.__name__]
    if hasattr(value, "nodes") and hasattr(value, "edges"):  # networkx's graphs, and hypergraphs
        edges = value.edges(data=True) if callable(value.edges) else value.edges
        return [list(value.nodes), list(edges), getattr(value, "weights", None)]
    return [type(value).__name__]


def _is_the_users(function: FunctionType) -> bool:
    """Leave libraries out, so that an upgrade does not end a long experiment."""
    ours = str(function.__module__).partition(".")[0] == "mnc"
    return not ours and not any(folder in function.__code__.co_filename for folder in INSTALLED)
