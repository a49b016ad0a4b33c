"""Turns the records of nodes or edges, each with its own keys, into columns."""

from collections.abc import Mapping, Sequence
from typing import Any

from mnc.core.errors import InputError

MAX_VALUES = 200_000_000
# igraph keeps a value of every attribute for every node or edge, even where the file has none.
FREE_VALUES, MAX_GAPS_PER_VALUE = 1_000_000, 50


def as_columns(
    name: str, records: Sequence[Mapping[Any, Any]], defaults: Mapping[Any, Any] | None = None
) -> dict[Any, list[Any]]:
    """Return a list for each key, with its default or None in the gaps. `name` is for errors."""
    defaults = defaults or {}
    keys = dict.fromkeys(key for record in [defaults, *records] for key in record)
    given = len(records) + sum(map(len, records))
    if len(keys) * len(records) > min(MAX_VALUES, FREE_VALUES + MAX_GAPS_PER_VALUE * given):
        raise InputError(
            f"{name} has {len(keys):,} attributes for {len(records):,} nodes or edges, which is "
            "past the limit. Export only the attributes that you need."
        )
    return {key: [record.get(key, defaults.get(key)) for record in records] for key in keys}
