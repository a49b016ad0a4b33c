"""Has a notebook draw each figure once. To crop a picture, matplotlib would draw it twice."""

from collections.abc import Callable
from functools import partial
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

IPYTHON_DEFAULTS = {"fmt": "png", "base64": True, "bbox_inches": "tight"}


def draw_once(shell: Any) -> None:
    """Wrap IPython's printer of figures, unless the user has chosen settings for it."""
    formatter = shell.display_formatter.formatters["image/png"]
    printer = formatter.type_printers.get(Figure)
    if getattr(printer, "keywords", None) == IPYTHON_DEFAULTS:
        formatter.for_type(Figure, partial(_cropped, printer))


def _cropped(printer: Callable[..., Any], figure: Figure) -> Any:
    # Other axes, such as 3D ones, know their extent only when they have been drawn.
    if {ax.name for ax in figure.axes} != {"rectilinear"}:
        return printer(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    box = figure.get_tightbbox().padded(mpl.rcParams["savefig.pad_inches"])
    figure.set_layout_engine(None)
    try:
        return printer(figure, bbox_inches=box)
    finally:
        figure.set_layout_engine(engine)
