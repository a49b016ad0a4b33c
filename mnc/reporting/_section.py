"""What a section of the page holds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

if TYPE_CHECKING:
    from mnc.reporting._study import Study


class DoesNotApply(Exception):
    """An analysis means nothing on this graph. Only a check made beforehand may raise this."""


class LiveDrawing(NamedTuple):
    """A view's packet, and the shape of the rest of the picture: its width over its height."""

    packet: bytes
    rest: float


@dataclass(frozen=True)
class Finding:
    """A section's content. All text is plain, and is escaped when the page is made.

    Attributes
    ----------
    headline, text
        The result in a few words, and in sentences with their numbers.
    picture, caption
        An SVG document, and how to read it. A skipped section has none.
    table
        Cells as text.
    notes
        What was sampled, left out or ignored, and why.
    view
        What a browser shows in place of the network in `picture`, if that has one.
    code
        A call that takes the reader further, on a graph named ``g``.
    """

    headline: str
    text: str
    picture: bytes = field(default=b"", repr=False)
    caption: str = ""
    table: pd.DataFrame | None = field(default=None, repr=False, compare=False)
    notes: list[str] = field(default_factory=list)
    code: str = ""
    view: LiveDrawing | None = field(default=None, repr=False, compare=False)


class Topic(NamedTuple):
    """A section's place in the page and in the course."""

    key: str
    title: str
    chapter: int
    notebook: str
    analyse: Callable[["Study"], Finding]
