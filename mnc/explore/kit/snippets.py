"""Writes the lines under "Show the code", and lets them reach the user's own data."""

import hashlib
import json
import pickle
from collections.abc import Mapping
from typing import Any

from mnc.core.errors import InputError

_GIVEN: dict[str, Any] = {}


def given(key: str) -> Any:
    """Return a graph, or other data, that you passed to an explorer in this kernel.

    "Show the code" starts with this call, since it cannot know what you call your graph.

    Parameters
    ----------
    key
        The key in the explorer's code. It is made from the data, so it never means another graph.

    Examples
    --------
    >>> explorer = mnc.explore.distances(ig.Graph.Ring(10))
    >>> key = explorer.code.split('"')[1]
    >>> mnc.explore.given(key).vcount()
    10
    """
    if key not in _GIVEN:
        raise InputError(
            f"No explorer in this kernel was given the data {key!r}. Run the explorer's cell "
            "first, or put your own graph in the place of this call."
        )
    return _GIVEN[key]


def given_code(name: str, data: Any, what: str = "graph") -> str:
    """Keep the user's data, and return the line that puts it into a variable."""
    try:
        content = pickle.dumps(data)  # Only to be hashed.
    except (pickle.PicklingError, TypeError, AttributeError):
        content = str(id(data)).encode()
    key = hashlib.sha256(content).hexdigest()[:8]
    _GIVEN[key] = data
    return f'{name} = mnc.explore.given("{key}")  # your {what}'


def listing(*parts: str | Mapping[str, str]) -> str:
    """Join lines of code. A dict prints an expression under each of the read-out's labels."""
    lines = []
    for part in parts:
        if isinstance(part, str):
            lines.append(part.rstrip("\n"))
        else:
            for label, value in part.items():
                lines.append(f"print({json.dumps(label + ':', ensure_ascii=False)}, {value})")
    return "\n".join(filter(None, lines))
