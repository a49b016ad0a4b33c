"""Tells whether an experiment is still the one that a checkpoint was made with.

joblib.hash serves for arrays. It cannot serve for the rest, because it knows a function or a class
by its name alone, and tells equal objects apart by what they share and what they have cached.
"""

import copyreg
import dis
import functools
import hashlib
import importlib.util
import random
import re
import sys
from collections.abc import Iterator
from pathlib import PurePath
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, NamedTuple

import igraph as ig
import joblib
import numpy as np
import pandas as pd
from scipy import sparse

INSTALLED = ("site-packages", "dist-packages")
PLAIN = (type(None), bool, int, float, complex, str, bytes, range)
METHODS = (FunctionType, staticmethod, classmethod)
# With these, code can reach variables that it does not name.
INDIRECT = {"eval", "exec", "globals", "__import__"}
# In text, as in ``df.query("weight > @least")``, pandas reads the variable after an @.
IN_QUERY = re.compile(r"(?<!\w)@([^\W\d]\w*)")
# What Python itself notes in a module or a class, such as its file and its first line.
BOOKKEEPING = re.compile(r"__\w+__|_abc_impl")
# Since Python 3.14, annotations are kept as a function, which holds the whole class.
ANNOTATIONS = ("__annotate__", "__annotate_func__")


class Fingerprint(NamedTuple):
    """A digest, which proves two things the same only if nothing in them went unseen."""

    digest: str
    unseen: list[str]


def fingerprint(value: Any) -> Fingerprint:
    """Digest a value, with all the data and all of the user's code that can be reached from it.

    It is the same in a new process, and it ignores comments.
    """
    walk = _Walk()
    return Fingerprint(walk.digest([value])[:16], sorted(walk.unseen))


class _Walk:
    def __init__(self) -> None:
        self.unseen: set[str] = set()
        # Each object is held, so that no other can take its id.
        self._met: dict[int, tuple[Any, str]] = {}
        self._depth = 0

    def digest(self, value: Any) -> str:
        if type(value) in (np.bool_, np.int64, np.float64, np.str_):
            value = value.item()
        if type(value) in PLAIN:
            return ascii(value)
        if id(value) not in self._met:
            self._depth += 1
            self._met[id(value)] = value, f"cycle to {self._depth}"
            try:
                parts = [type(value).__name__, *map(self.digest, self._contents(value))]
            except Exception:  # An object may refuse in any way, and then the user is asked.
                parts = [type(value).__name__]
                self.unseen.add(f"a {type(value).__name__}")
            self._depth -= 1
            self._met[id(value)] = value, hashlib.sha256("\0".join(parts).encode()).hexdigest()
        return self._met[id(value)][1]

    def _contents(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            return value
        if type(value) in (dict, MappingProxyType):
            return [part for item in value.items() for part in item]
        if isinstance(value, set | frozenset):
            return [type(value), getattr(value, "__dict__", None), *sorted(map(self.digest, value))]
        if isinstance(value, CodeType):
            self.unseen.update(f"what {name}() reads" for name in INDIRECT & {*global_names(value)})
            if "import_module" in value.co_names or {"sys", "modules"} <= {*value.co_names}:
                self.unseen.add("a module that is looked up by its name")
        return _library_name(value) or _code(value) or _data(value) or _state(value)


def _library_name(value: Any) -> list[Any] | None:
    """Know a library's parts by name, so that an upgrade does not end a long experiment."""
    if isinstance(value, ModuleType):
        return [value.__name__] if is_library(value.__name__) else None
    if value is np.random.mtrand._rand or value is random._inst:
        return ["the global generator"]  # It differs in every process, and SciPy's laws hold it.
    module = str(getattr(value, "__module__", "__main__")) if callable(value) else None
    if module and is_library(module):
        name = getattr(value, "__qualname__", "")
        found = functools.reduce(
            lambda owner, part: getattr(owner, part, None), name.split("."), sys.modules.get(module)
        )
        # Python's own types, such as that of a function, are not all to be found by name.
        if found is value or (isinstance(value, type) and module == "builtins"):
            return [module, name]
    return None


def _code(value: Any) -> list[Any] | None:
    if isinstance(value, CodeType):
        arguments = [value.co_varnames, value.co_argcount, value.co_kwonlyargcount]
        return [value.co_code, value.co_consts, value.co_names, value.co_exceptiontable, arguments]
    if isinstance(value, FunctionType):
        enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
        given = [value.__defaults__, value.__kwdefaults__, enclosed, vars(value)]
        if is_library(module := value.__globals__.get("__name__")):  # such as a decorator's wrapper
            return [module, value.__code__.co_qualname, given]
        names = [*global_names(value.__code__), *queried_names(value)]
        read = {name: value.__globals__.get(name) for name in names}
        return [value.__code__, given, read, list(imported_by(value))]
    if isinstance(value, ModuleType | type):
        members = {
            name: member
            for name, member in sorted(vars(value).items())
            if not BOOKKEEPING.fullmatch(name)
            or (isinstance(member, METHODS) and name not in ANNOTATIONS)
        }
        return [value.__name__, getattr(value, "__bases__", None), members]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, property):
        return [value.fget, value.fset]
    if isinstance(value, functools.cached_property):
        return [value.func]
    if isinstance(value, staticmethod | classmethod | functools._lru_cache_wrapper):
        return [value.__wrapped__]
    if type(value).__module__.startswith("numba.") and hasattr(value, "py_func"):
        return [value.py_func, value.targetoptions]
    return None


def _data(value: Any) -> list[Any] | None:
    """List what a container holds, however it happens to be laid out in memory."""
    if type(value) is np.ndarray:
        if value.dtype.hasobject:
            return [value.shape, value.tolist()]
        return [joblib.hash(np.asarray(value, order="C"), "sha1")]
    if isinstance(value, PurePath):
        return [value.as_posix()]
    if sparse.issparse(value):
        entries = value.tocoo(copy=True)
        entries.sum_duplicates()
        return [value.shape, np.array(entries.coords, np.int64), entries.data]
    if isinstance(value, pd.DataFrame):
        return [type(value), *value.axes, value.attrs, *(column for _, column in value.items())]
    if isinstance(value, pd.Series | pd.Index):
        labels = [value.name, value.index] if isinstance(value, pd.Series) else list(value.names)
        entries = value.to_numpy(None if isinstance(value.dtype, np.dtype) else object)
        return [labels, str(value.dtype), getattr(value.dtype, "categories", None), entries]
    if isinstance(value, ig.Graph):
        attributes = [
            {name: side[name] for name in side.attributes()} for side in (value, value.vs, value.es)
        ]
        edges = np.array(value.get_edgelist())
        return [type(value), value.vcount(), value.is_directed(), edges, attributes, vars(value)]
    return None


def _state(value: Any) -> list[Any]:
    """List what pickle would store of an object. Nothing is pickled, or ever loaded."""
    kind = type(value)
    reducer = copyreg.dispatch_table.get(kind)
    reduced = reducer(value) if reducer else value.__reduce_ex__(4)
    if isinstance(reduced, str):
        module = getattr(value, "__module__", None) or kind.__module__
        # What np.frompyfunc makes of the user's function claims to be NumPy's.
        if not is_library(module) or reduced.endswith("(vectorized)"):
            raise TypeError("pickle would store only its name")
        return [module, reduced]
    maker, arguments, state, items, pairs = (*reduced, None, None, None)[:5]
    if isinstance(state, dict) and is_library(kind.__module__):
        # A graph that has only been looked at is still the same graph.
        state = {
            name: part
            for name, part in state.items()
            if name != "__networkx_cache__"
            and not isinstance(getattr(kind, str(name), None), functools.cached_property)
        }
    return [kind, maker, arguments, state, list(items or ()), list(pairs or ())]


def is_library(module: Any) -> bool:
    """Say whether the module of this name is mnc's, Python's own or an installed one."""
    if not isinstance(module, str) or module == "__main__":
        return False
    top = module.partition(".")[0]
    if top in sys.modules:
        spec = getattr(sys.modules[top], "__spec__", None)
    else:
        spec = importlib.util.find_spec(top)
    if spec is None:
        return False
    place = spec.origin or "".join(spec.submodule_search_locations or ())
    pythons_own = top in sys.stdlib_module_names and (
        not spec.has_location or place.startswith((sys.base_prefix, sys.base_exec_prefix))
    )
    return top == "mnc" or pythons_own or any(folder in place for folder in INSTALLED)


def global_names(code: CodeType) -> list[str]:
    """List the global variables that code reads, nested functions included."""
    reading = ("LOAD_GLOBAL", "LOAD_NAME")
    return [step.argval for step in _steps(code) if step.opname in reading]


def queried_names(function: FunctionType) -> list[str]:
    """List the global variables that a function names only in text, for pandas to read."""
    variables, code = function.__globals__, function.__code__
    texts = [step.argval for step in _steps(code) if step.opname == "LOAD_CONST"]
    texts += [*map(variables.get, global_names(code)), *(function.__defaults__ or ())]
    names = IN_QUERY.findall(" ".join(text for text in texts if isinstance(text, str)))
    return [name for name in names if name in variables]


def imported_by(function: FunctionType) -> Iterator[ModuleType]:
    """Yield the user's modules that a function imports in its body."""
    steps = [step for step in _steps(function.__code__) if step.opname != "EXTENDED_ARG"]
    for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME" and (level.argval or not is_library(step.argval)):
            yield __import__(step.argval, function.__globals__, None, names.argval, level.argval)


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _steps(inner)
