"""Hold the friendship paradox and the rich club against two null models (4.3, 4.4 and 4.8)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import correlations, models
from mnc.core.graphs import GraphLike
from mnc.correlations.rich_clubs import club_ratio
from mnc.explore.correlations._nulls import log_spaced, subject_with_hubs
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.plot.style import BLUE, GREY, ORANGE, RED, THEORY, literal

DOTS = 1500
RUNS = 5
# As in the lesson's Figure 4.15.
CURVES = {"uncorrelated": ("against the formula", BLUE), "rewired": ("against rewiring", ORANGE)}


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
    subject = subject_with_hubs(graph, "airports")
    g = subject.graph
    degrees, theirs = np.array(g.degree()), np.array(g.knn()[0])
    ranked = np.argsort(-degrees, kind="stable")[: np.count_nonzero(degrees)]
    # The hubs, and an even sample of the rest.
    shown = np.union1d(ranked[: DOTS // 10], ranked[:: len(ranked) // DOTS + 1])
    level, own = correlations.neutral_knn(g), correlations.summary(g)
    formula = correlations.club_sizes(g)
    ladder = log_spaced(1, g.maxdegree())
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
        left.plot(span, span, **THEORY, label="as many as its neighbours")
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
            for label, nodes in {"null": shown, "real": shown, "real, in the club": club}.items():
                told = {"degree": degrees[nodes], "neighbours' mean degree": theirs[nodes]}
                told["the same in the null"] = result.theirs[nodes]
                subject.names.describe(dots[label], nodes, told)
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
            "assortativity r": (own["r"], result.r),
        },
        code=lambda r: listing(
            subject.code,
            f'options = dict(null="{r.null}", runs={RUNS}, seed={r.seed})',
            'plt.loglog(g.degree(), g.knn()[0], ".")',
            "plt.figure()",
            "mnc.correlations.rich_club(g, **options).plot(logx=True)",
            f"club = mnc.correlations.club_sizes(g, **options).loc[{r.degree}]",
            {
                "club members": 'club["nodes"]',
                "edges among them": 'club["edges"], "predicted", club["expected"]',
                "share with the paradox": "mnc.correlations.friendship_paradox(g)",
                "assortativity r": "g.assortativity_degree()",
            },
        ),
        random=True,
        slow=subject.large,
    )
