"""Tells whether an experiment is still the one that a checkpoint was made with."""

import dis
import functools
import hashlib
import numbers
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

INSTALLED = ("site-packages", "dist-packages")


def fingerprint(value: Any) -> str:
    """Digest values, and functions with the variables and the user's functions that they read.

    It is the same in a new process, which a pickle's is not, and it ignores comments.
    """
    digest = hashlib.sha256()
    for part in _parts(value, ()):
        digest.update(part if isinstance(part, bytes) else ascii(part).encode())
        digest.update(b"\0")
    return digest.hexdigest()[:16]


def _parts(value: Any, around: tuple[int, ...]) -> Iterator[Any]:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, numbers.Number | str | bytes | range):
        yield value
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        yield from (value.shape, value.tobytes())
    elif id(value) not in around:
        for part in _contents(value):
            yield from _parts(part, (*around, id(value)))
        yield b"end"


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
        read = {name: value.__globals__.get(name) for name in _names(value.__code__)}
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


def _names(code: CodeType) -> list[str]:
    """List the global variables that code reads, nested functions included."""
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = [part for part in code.co_consts if isinstance(part, CodeType)]
    return names + [name for part in inner for name in _names(part)]
