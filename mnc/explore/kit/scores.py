"""What the explorers of chapter 3 share: getting scores, and showing them."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.figure import Figure

from mnc import centrality
from mnc.core.errors import InputError
from mnc.core.notices import collect_notices, notice
from mnc.explore.kit.names import Names, Values, short_names
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, node_area

# Nodes times edges that a measure gets through in a few seconds.
AFFORDABLE = {"efficiency": 3e7, "eccentricity": 2e9}
# Edges that the searches for the other distance measures may cross, if that allows 64 searches.
SEARCHED_EDGES = 5e7
# The letters of a name that fit beside a plot.
LETTERS = 13


def note_tie(ranked: np.ndarray, count: int, measure: str) -> None:
    """Say so if taking the first `count` of these sorted scores parts equal ones."""
    if 0 < count < len(ranked):
        tied = np.isclose(ranked, ranked[count - 1], rtol=1e-9, atol=0)
        if tied[count]:
            notice(
                f"{tied.sum():,} nodes tie by {measure} for the last place taken. "
                "The choice among them is arbitrary."
            )


def highest(scores: pd.Series, count: int) -> np.ndarray:
    """Return the positions of the highest scores. Ties go by node order."""
    return np.argsort(-scores.to_numpy(), kind="stable")[:count]


def sampling(g: ig.Graph) -> dict[str, Any]:
    """Return the options of `centrality.table` that keep it quick on this graph."""
    sources = max(64, int(SEARCHED_EDGES / (1 + g.ecount())))
    return {"sources": sources, "seed": 1} if sources < g.vcount() else {}


def sampling_code(g: ig.Graph) -> str:
    """Return the options of `sampling` as further arguments of a call."""
    return "".join(f", {name}={value}" for name, value in sampling(g).items())


def note_estimates(g: ig.Graph, *measures: str) -> None:
    """Say so if one of the measures in the picture is an estimate."""
    if sampling(g) and (estimated := [m for m in centrality.ESTIMATED if m in measures]):
        notice(f"Estimated from {sampling(g)['sources']:,} random nodes: {', '.join(estimated)}.")


def scores_of(g: ig.Graph, measure: str, **options: Any) -> pd.Series:
    """Compute one measure, unless that would freeze the explorer or leave holes in the picture."""
    if g.vcount() * g.ecount() > AFFORDABLE.get(measure, np.inf):
        raise InputError(
            f"{measure} takes too long for a slider on a graph this large. Compute it once with "
            f"mnc.centrality.table(g, {measure!r})."
        )
    with collect_notices() as notices:
        scores = centrality.table(g, measure, **options, **sampling(g))[measure]
    if scores.isna().any():
        raise InputError(" ".join(notices) or f"{measure} needs a graph with more nodes.")
    return scores


def graph_and_plot(
    figure: Figure, subject: Subject, *, width: float, gap: float
) -> tuple[GraphDrawing, Axes]:
    """Frame the graph on the left, `width` times as wide as the plot on its right."""
    left, right = figure.subplots(1, 2, width_ratios=[width, 1])
    figure.subplots_adjust(left=0.01, wspace=gap)
    drawing = GraphDrawing(left)
    drawing.frame(subject.xy, margin=0.07)
    left.set_title(subject.caption)
    return drawing, right


def show_scores(
    drawing: GraphDrawing, subject: Subject, shares: np.ndarray, values: Values, *, weighted: bool
) -> None:
    """Size and colour the drawn nodes by scores between 0 and 1, and name the highest."""
    drawn, usual = shares[subject.drawn], min(node_area(len(subject.drawn)), 90)
    area = 0.3 * usual + max(2.6 * usual, 70) * drawn
    colours = colormaps["viridis"](0.95 * drawn)
    subject.show(drawing, values, weighted=weighted, prominence=drawn, color=colours, area=area)


class NamedBars:
    """Horizontal bars from the top down. Their names are not ticks, so they redraw cheaply."""

    def __init__(self, ax: Axes, count: int, color: str) -> None:
        self._bars = ax.barh(range(count), 0, height=0.7, color=color)
        place: dict[str, Any] = {
            "ha": "right",
            "va": "center",
            "transform": ax.get_yaxis_transform(),
        }
        self._names = [ax.text(-0.02, row, "", **place) for row in range(count)]
        ax.set(xlim=(0, 1.04), ylim=(count - 0.5, -0.6), yticks=[])

    def show(self, names: Names, nodes: Any, lengths: Any, values: Values) -> None:
        """Show a bar for each of these nodes, and hide the rest."""
        texts = short_names(names.labels[nodes], LETTERS)
        for row, (bar, label) in enumerate(zip(self._bars, self._names, strict=True)):
            bar.set(width=lengths[row] if row < len(texts) else 0, visible=row < len(texts))
            label.set_text(texts[row] if row < len(texts) else "")
        names.describe(BarContainer(self._bars.patches[: len(texts)]), nodes, values)
