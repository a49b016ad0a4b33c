"""Loads a dataset by name, or its stand-in."""

import atexit
import functools
import shutil
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.notices import collect_notices
from mnc.core.settings import enabled
from mnc.datasets import _pack
from mnc.datasets._catalogue import Dataset, Source, datasets, sources
from mnc.datasets._download import DataUnavailable, at_hand, data_dir, local_copy, where_from
from mnc.datasets._marks import STAND_IN_NOTICE, announce

# Why each source was replaced. It stays so, or the next cell could get the real data.
_causes: dict[tuple[str, Path, str | Path], str] = {}


def load(name: str, *, stand_in: bool = False) -> Any:
    """Load one of the book's datasets (section 1.12 onwards), downloading it on first use.

    Parameters
    ----------
    name
        One of the names in `catalogue`.
    stand_in
        If the data cannot be had, return a small generated substitute under a notice, instead of
        raising `DataUnavailable`. Such calls then get the substitute until the kernel restarts.

    Returns
    -------
    igraph.Graph
        A fresh copy. ``g["name"]`` is its title, and ``g["stand_in"]`` says if it is a substitute.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> karate["name"], karate.vcount(), karate.ecount()
    ('Karate club', 34, 78)
    """
    paths, real = _paths(name, stand_in)
    data = _parsed(name, tuple(paths.items())).copy()
    title = datasets()[name].title
    data["name"], data["stand_in"] = title if real else f"Stand-in for {title}", not real
    return data


def files(name: str, *, stand_in: bool = False) -> dict[str, Path]:
    """Locate the raw files of a dataset, for problems such as 1.2 that start from them.

    Parameters
    ----------
    name, stand_in
        As for `load`.

    Returns
    -------
    dict
        Paths by role, such as ``"edges"`` and ``"nodes"``.

    Examples
    --------
    >>> sorted(mnc.datasets.files("airports", stand_in=True))
    ['edges', 'nodes']
    """
    return _paths(name, stand_in)[0]


def fetch(*names: str) -> None:
    """Bring datasets into the cache now, so that they load later with no network.

    Parameters
    ----------
    *names
        Datasets to fetch; all of them by default.

    Examples
    --------
    >>> mnc.datasets.fetch("karate")
    """
    for name in names or datasets():
        files(name)


def pack() -> Path:
    """Put all that is in the cache in one archive, which a mirror's clients get in one request.

    Returns
    -------
    Path
        ``mnc-data.zip`` in `data_dir`.

    Examples
    --------
    >>> import os, unittest.mock
    >>> with unittest.mock.patch.dict(os.environ, MNC_DATA_DIR="data"):
    ...     mnc.datasets.pack().name
    'mnc-data.zip'
    """
    return _pack.write(data_dir())


def available(*names: str) -> bool:
    """Say whether datasets can be loaded with no download.

    Parameters
    ----------
    *names
        Datasets to ask about; all of them by default.

    Examples
    --------
    >>> mnc.datasets.available("karate")
    True
    """
    return all(at_hand(f) for name in names or datasets() for f in _source(name).files.values())


def catalogue() -> pd.DataFrame:
    """List the datasets with their size, citation, publisher and licence.

    Examples
    --------
    >>> mnc.datasets.catalogue().loc["github", "publisher"]
    'https://snap.stanford.edu/data/github-social.html'
    """
    rows = {
        name: {
            "title": dataset.title,
            "source": (source := _source(name)).title,
            "megabytes": round(sum(file.bytes for file in source.files.values()) / 1e6, 1),
            "citation": source.citation,
            "publisher": source.publisher,
            "licence": source.licence,
        }
        for name, dataset in datasets().items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("name")


def _dataset(name: str) -> Dataset:
    return datasets()[one_of("The dataset's name", name, datasets())]


def _source(name: str) -> Source:
    return sources()[_dataset(name).source]


def _paths(name: str, stand_in: bool) -> tuple[dict[str, Path], bool]:
    """Return the files to parse, and whether they are the real ones."""
    dataset = _dataset(name)
    allowed = stand_in and dataset.stand_in is not None and not enabled("MNC_NO_STAND_INS")
    key = dataset.source, data_dir(), where_from()
    if not (allowed and key in _causes):
        try:
            return {role: local_copy(file) for role, file in _source(name).files.items()}, True
        except DataUnavailable as error:
            if not allowed:
                raise
            _causes[key] = error.cause
    announce(
        f"{STAND_IN_NOTICE}: these results rest on a small generated substitute for {name!r} "
        f"({_causes[key]}). The text describes the real data, not these numbers. "
        "Run `mnc fetch` in a terminal, then restart the kernel and run the notebook again."
    )
    return dict(_stand_in_files(name)), False


@functools.cache
def _stand_in_files(name: str) -> dict[str, Path]:
    # Never in the cache, where a later run could take them for the real thing.
    folder = Path(tempfile.mkdtemp(prefix="mnc-stand-in-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    generate, paths = _dataset(name).stand_in, {}
    for role, content in (generate() if generate else {}).items():
        paths[role] = folder / f"stand-in-{Path(_source(name).files[role].path).name}"
        paths[role].write_bytes(content.encode() if isinstance(content, str) else content)
    return paths


@functools.lru_cache(maxsize=16)
def _parsed(name: str, paths: tuple[tuple[str, Path], ...]) -> Any:
    with collect_notices():  # How the files were read is the parser's business.
        return _dataset(name).parse(dict(paths))
