"""What the pointer did, as an explorer's handlers get it."""

from dataclasses import dataclass
from typing import Any

KINDS = ("click", "link", "drop", "paint")


@dataclass(frozen=True)
class Gesture:
    """One move on an explorer's picture.

    Attributes
    ----------
    kind
        "click", "link" (a drag from node to node), "drop" (a node dragged to `xy`) or "paint".
    node
        The name of the item on which it began, or None.
    other
        The node at which a link ended.
    edge
        The names at the ends of the edge that was clicked.
    nodes
        All the nodes that a stroke crossed.
    xy
        Where it ended, in data coordinates.
    panel
        The position of the axes in the figure.

    Examples
    --------
    >>> mnc.explore.Gesture("link", node="a", other="b").other
    'b'
    """

    kind: str
    node: Any = None
    other: Any = None
    edge: tuple[Any, Any] | None = None
    nodes: tuple[Any, ...] = ()
    xy: tuple[float, float] | None = None
    panel: int = 0
