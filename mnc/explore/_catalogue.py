"""Collects the explorers."""

import inspect
from collections.abc import Callable

from mnc import explore
from mnc.explore.kit.by_hand import ByHand
from mnc.explore.kit.explorer import Explorer


def catalogue() -> dict[str, Callable[..., Explorer]]:
    """Map the name of each explorer to the function that makes it.

    Examples
    --------
    >>> mnc.explore.catalogue()["anatomy"] is mnc.explore.anatomy
    True
    """
    public = {name: getattr(explore, name) for name in dir(explore)}
    return {
        name: function
        for name, function in public.items()
        if inspect.isfunction(function) and function.__annotations__["return"] in (Explorer, ByHand)
    }
