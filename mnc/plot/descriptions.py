"""Says what a figure shows, from its own words, for those who cannot see it."""

import re
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

LONGEST_KEY = 8


def description(figure: Figure) -> str:
    """Return a sentence for each panel, with its title, its axes and its key."""
    sentences = [figure.get_suptitle(), *map(_panel, figure.axes)]
    text = " ".join(f"{sentence}." for sentence in dict.fromkeys(sentences) if sentence)
    return " ".join(re.sub(r"[$\\]", "", text).split())


def describe_outputs(shell: Any) -> None:
    """Have a notebook save each figure's description beside its picture, for the site."""
    shell.display_formatter.mimebundle_formatter.for_type(
        Figure, lambda figure: ({}, {"alt": description(figure)})
    )


def _panel(ax: Axes) -> str:
    axes = " against ".join(filter(None, (ax.get_ylabel(), ax.get_xlabel())))
    legend = ax.get_legend()
    key = "; ".join(text.get_text() for text in legend.get_texts()[:LONGEST_KEY]) if legend else ""
    title = ax.get_title() or ax.get_title("left")
    return ": ".join(filter(None, (title, f"{axes} ({key})".lstrip() if key else axes)))
