"""Explorers for chapter 4: what a graph's degrees force, and what they do not."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import correlations, models
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.correlations._rich_club import club_ratio
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.plot._style import BLUE, GREY, ORANGE, RED, THEORY, literal

DOTS = 1500
RUNS = 5
# As in the lesson's Figure 4.15.
CURVES = {"uncorrelated": ("against the formula", BLUE), "rewired": ("against rewiring", ORANGE)}


def _with_edges(graph: "GraphLike | None", default: str) -> Subject:
    subject = Subject(graph, default, simple=True)
    if subject.graph.maxdegree() < 2:
        raise InputError("No node of this graph has two edges. Pass a graph with some hubs.")
    return subject


def _ladder(low: int, high: int) -> list[int]:
    """Return up to 30 whole numbers that are evenly spaced on a logarithmic axis."""
    return np.unique(np.geomspace(low, high, 30).round().astype(int)).tolist()


def rich_club(graph: "GraphLike | None" = None) -> Explorer:
    """Hold the friendship paradox and the rich club against two null models (4.3, 4.4 and 4.8).

    Parameters
    ----------
    graph
        Your own graph; the US airports by default. Direction is ignored.

    Examples
    --------
    >>> explorer = mnc.explore.rich_club(ig.Graph.Famous("Zachary"))
    >>> explorer.controls["degree"].value = 9
    >>> explorer.result.club[["nodes", "edges"]].tolist()
    [5.0, 5.0]
    """
    subject = _with_edges(graph, "airports")
    g = subject.graph
    degrees, theirs = np.array(g.degree()), np.array(g.knn()[0])
    ranked = np.argsort(-degrees, kind="stable")[: np.count_nonzero(degrees)]
    # The hubs, and an even sample of the rest.
    shown = np.union1d(ranked[: DOTS // 10], ranked[:: len(ranked) // DOTS + 1])
    level, own = correlations.neutral_knn(g), correlations.summary(g)
    formula = correlations.club_sizes(g)
    ladder = _ladder(1, g.maxdegree())
    top_seventh = max(k for k in ladder if k <= degrees[ranked[len(ranked) // 7]])

    @functools.lru_cache(maxsize=2)
    def nulls(seed: int) -> dict[str, dict[str, Any]]:
        copy = models.switch(g, seed=seed)
        return {
            "uncorrelated": {
                "sizes": formula,
                "theirs": np.full(len(degrees), level),
                "paradox": (degrees[ranked] < level).mean(),
                "r": 0,
            },
            "rewired": {
                "sizes": correlations.club_sizes(g, null="rewired", runs=RUNS, seed=seed),
                "theirs": np.array(copy.knn()[0]),
                "paradox": correlations.friendship_paradox(copy),
                "r": copy.assortativity_degree(),
            },
        }

    def compute(degree: int, null: str, seed: int) -> dict[str, Any]:
        chosen = nulls(seed)[null]
        curves = {name: club_ratio(found["sizes"]) for name, found in nulls(seed).items()}
        return {**chosen, "club": chosen["sizes"].loc[degree], "curves": curves}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        dots = {
            label: left.plot([], [], "o", color=colour, markersize=3.5, markeredgewidth=0)[0]
            for label, colour in {"null": GREY, "real": BLUE, "real, in the club": RED}.items()
        }
        span = (0.8, 1.3 * g.maxdegree())
        left.plot(span, span, **THEORY)
        left.set(xscale="log", yscale="log", xlim=span, ylim=span, xlabel="degree of a node")
        left.set(ylabel="its neighbours' mean degree", title="Above the line: the paradox")
        left.legend(dots.values(), dots, loc="lower right", markerscale=2, handletextpad=0)
        curves = {
            null: right.plot([], [], color=colour, label=label)[0]
            for null, (label, colour) in CURVES.items()
        }
        right.axhline(1, **THEORY)
        right.axvline(own["cutoff"], color=GREY, linestyle=":", label="structural cut-off")
        cursor = right.axvline(1, color=RED, linewidth=1.5)
        right.set(xscale="log", xlim=span, xlabel="degree ℓ", ylabel="rich-club coefficient ρ(ℓ)")
        right.set_title(literal(subject.name))
        right.legend(loc="upper left")

        def update(result: Result) -> None:
            club = shown[degrees[shown] >= result.degree]
            dots["null"].set_data(degrees[shown], result.theirs[shown])
            dots["real"].set_data(degrees[shown], theirs[shown])
            dots["real, in the club"].set_data(degrees[club], theirs[club])
            for name, rho in result.curves.items():
                curves[name].set_data(rho.index, rho.to_numpy())
                curves[name].set_linewidth(3 if name == result.null else 1.2)
            right.set_ylim(-0.03, 1.1 * max(1.5, *(rho.max() for rho in result.curves.values())))
            cursor.set_xdata([result.degree] * 2)

        return update

    return Explorer(
        "Friendship paradox and rich club, against a null",
        controls={
            "degree": choice("club from degree", ladder, top_seventh, ordered=True),
            "null": choice("null", {"rewired graphs": "rewired", "formula": "uncorrelated"}),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "club members": result.club["nodes"],
            "edges among them": (result.club["edges"], result.club["expected"]),
            "share with the paradox": (own["paradox_share"], result.paradox),
            "r": (own["r"], result.r),
        },
        code=lambda result: (
            f"{subject.code}\n"
            f"options = dict(null={result.null!r}, runs={RUNS}, seed={result.seed})\n"
            'plt.loglog(g.degree(), g.knn()[0], ".")\n'
            "plt.figure()\n"
            "mnc.correlations.rich_club(g, **options).plot(logx=True)\n"
            f"mnc.correlations.club_sizes(g, **options).loc[{result.degree}]"
        ),
        random=True,
        slow=subject.large,
    )


NODES, MIN_DEGREE, TOP_DEGREE = 1200, 2, 500


def structural_cutoff(graph: "GraphLike | None" = None) -> Explorer:
    """Let the hubs outgrow √(2m), and see a random simple graph turn disassortative (4.4).

    Parameters
    ----------
    graph
        Your own graph, whose degrees are then capped by the slider. By default they follow a power
        law on 1,200 nodes.

    Examples
    --------
    >>> explorer = mnc.explore.structural_cutoff()
    >>> explorer.controls["max_degree"].value = 10
    >>> explorer.result.above_cutoff
    0
    """
    own = None if graph is None else _with_edges(graph, "")
    top = TOP_DEGREE if own is None else own.graph.maxdegree()
    ladder = _ladder(10 if own is None else 2, top)
    controls = {
        "max_degree": choice("largest degree", ladder, ladder[-1 - len(ladder) // 10], ordered=True)
    }
    if own is None:
        controls["gamma"] = slider("exponent γ", 2.1, 3.5, 2.2, step=0.1)

    def compute(max_degree: int, seed: int, gamma: float = 0) -> dict[str, Any]:
        if own is None:
            weights = models.power_law_weights(
                NODES, gamma=round(gamma, 1), min_degree=MIN_DEGREE, max_degree=max_degree
            )
            degrees = weights.round().astype(int)
        else:
            degrees = np.minimum(own.graph.degree(), max_degree)
        degrees[degrees.argmax()] -= degrees.sum() % 2
        pairing = models.configuration(degrees, method="pairing", seed=seed)
        simple = models.switch(models.configuration(degrees, seed=seed), seed=seed)
        cutoff, pair = correlations.structural_cutoff(simple), (pairing, simple)
        return {
            "knn": [correlations.knn(h, multigraph=h is pairing) for h in pair],
            "rho": [correlations.rich_club(h, multigraph=True) for h in pair],
            "r": [h.assortativity_degree() for h in pair],
            "neutral": correlations.neutral_knn(simple),
            "cutoff": cutoff,
            "above_cutoff": int((degrees > cutoff).sum()),
            "hub_edges": np.sort(degrees)[-2:].prod() / degrees.sum(),
        }

    def setup(figure: Figure) -> Update:
        axes = left, right = figure.subplots(1, 2)
        dots = [left.plot([], [], "o", color=c, markersize=4)[0] for c in (ORANGE, BLUE)]
        lines = [right.plot([], [], color=c)[0] for c in (ORANGE, BLUE)]
        level = left.axhline(1, **THEORY)
        right.axhline(1, **THEORY)
        cutoffs = [ax.axvline(1, color=RED, linestyle=":") for ax in axes]
        for ax in axes:
            ax.set(xscale="log", xlim=(0.9 if own else 1.7, 1.3 * top), xlabel="degree ℓ")
        left.set(yscale="log", ylim=(1 if own else 2.5, top), ylabel="neighbours' mean degree")
        right.set(ylim=(-0.03, 2), ylabel="rich-club coefficient ρ(ℓ)")
        figure.legend(
            [*lines, level, cutoffs[0]],
            ["loops and repeats allowed", "simple", "neutral", "structural cut-off"],
            loc="upper center",
            ncols=4,
        )

        def update(result: Result) -> None:
            for line, curve in zip([*dots, *lines], [*result.knn, *result.rho], strict=True):
                line.set_data(curve.index, curve.to_numpy())
            level.set_ydata([result.neutral] * 2)
            for line in cutoffs:
                line.set_xdata([result.cutoff] * 2)

        return update

    def code(result: Result) -> str:
        if own is None:
            start = (
                f"degrees = mnc.models.power_law_weights({NODES}, gamma={result.gamma:.1f}, "
                f"min_degree={MIN_DEGREE}, max_degree={result.max_degree}).round()"
            )
        else:
            start = f"{own.code}\ndegrees = np.minimum(g.degree(), {result.max_degree})"
        seed = f"seed={result.seed}"
        return (
            f"{start}\n"
            "degrees[degrees.argmax()] -= degrees.sum() % 2\n"
            f'pairing = mnc.models.configuration(degrees, method="pairing", {seed})\n'
            f"simple = mnc.models.switch(mnc.models.configuration(degrees, {seed}), {seed})\n"
            "ax = mnc.plot.knn(simple, log=True)\n"
            "mnc.plot.knn(pairing, multigraph=True, log=True, ax=ax)\n"
            "mnc.correlations.summary(simple)"
        )

    return Explorer(
        "The structural cut-off",
        controls=controls,
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "nodes above the cut-off": result.above_cutoff,
            "edges expected between the two largest hubs": result.hub_edges,
            "r with repeats": (result.r[0], 0),
            "r if simple": result.r[1],
        },
        code=code,
        random=True,
        slow=own is not None and own.large,
    )
