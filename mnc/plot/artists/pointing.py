"""What the pointer tells about the items of an artist, on an explorer's canvas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.container import BarContainer

_ATTRIBUTE = "_mnc_description"


@dataclass(eq=False)
class Description:
    """One entry for each item of an artist. See `describe`."""

    names: Sequence[Any] | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    labels: Sequence[Any] | None = None
    members: Sequence[Any] | None = None
    prominence: Any = False
    # The same as a frame carries it, once it has been sent.
    encoded: dict[str, Any] | None = None


def describe(
    artist: Artist | BarContainer,
    names: Any = None,
    values: Mapping[str, Any] | None = None,
    labels: Any = None,
    members: Any = None,
    prominence: Any = False,
) -> None:
    """Say what the pointer tells about an artist's items. It holds until the next call.

    Parameters
    ----------
    artist
        A scatter, a line, bars, a patch, a collection of polygons or segments, or an image, whose
        cells count row by row.
    names
        One for each item. Items with the same name light up together in all panels, and a click
        puts the name into the explorer's ``selected``.
    values
        From a label to one value for each item.
    labels
        The text shown for each item, if not its name.
    members
        For each item, the names that light up with it.
    prominence
        A number for each item. The highest have their names written, as far as there is room.

    Examples
    --------
    >>> dots = mnc.plot.panels(1)[0].scatter([1, 2], [3, 4])
    >>> describe(dots, ["Ann", "Bo"], {"age": [31, 45]})
    """
    names, labels, members = (None if c is None else list(c) for c in (names, labels, members))
    columns = copied(values)
    if not isinstance(artist, BarContainer):
        setattr(artist, _ATTRIBUTE, Description(names, columns, labels, members, prominence))
        artist.stale = True
        return
    for i, bar in enumerate(artist):
        own = [None if c is None else c[i : i + 1] for c in (names, labels, members)]
        describe(bar, own[0], {label: c[i : i + 1] for label, c in columns.items()}, *own[1:])


def copied(values: Mapping[str, Any] | None) -> dict[str, Any]:
    """Return columns that their owner can no longer change, with arrays kept as arrays."""
    return {
        str(label): column.copy() if isinstance(column, np.ndarray) else list(column)
        for label, column in (values or {}).items()
    }


def description(artist: Artist) -> Description | None:
    """Return what `describe` last said of an artist."""
    return getattr(artist, _ATTRIBUTE, None)
