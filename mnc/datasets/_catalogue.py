"""Where each file comes from, and which parser makes which dataset of it."""

import functools
import importlib
import pkgutil
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from mnc.core.settings import bundled
from mnc.datasets import parsers

Paths: TypeAlias = Mapping[str, Path]


@dataclass(frozen=True)
class File:
    """One file of a source, at a path that is pinned by commit."""

    path: str
    sha256: str
    bytes: int


@dataclass(frozen=True)
class Source:
    """One TOML file of the catalogue. Its files are keyed by role, such as "edges"."""

    title: str
    citation: str
    publisher: str
    licence: str
    files: Mapping[str, File]


@dataclass(frozen=True)
class Dataset:
    """What `load` can return. Each module of `parsers` lists its own in ``DATASETS``.

    `stand_in` gives the text of small generated files in the source's format, by role. They go
    through the same parser, so a stand-in has the same attributes as the real thing.
    """

    title: str
    source: str
    parse: Callable[[Paths], Any]
    stand_in: Callable[[], Mapping[str, str | bytes]] | None = None


@functools.cache
def sources() -> dict[str, Source]:
    """Read the catalogue."""
    found = {}
    for path in sorted(bundled("datasets").glob("*.toml")):
        entry = tomllib.loads(path.read_text(encoding="utf-8"))
        files = {role: File(**file) for role, file in entry.pop("files", {}).items()}
        found[path.stem] = Source(**entry, files=files)
    return found


@functools.cache
def datasets() -> dict[str, Dataset]:
    """Collect the datasets of every parser module."""
    found: dict[str, Dataset] = {}
    for module in pkgutil.iter_modules(parsers.__path__, f"{parsers.__name__}."):
        found |= getattr(importlib.import_module(module.name), "DATASETS", {})
    return dict(sorted(found.items()))
