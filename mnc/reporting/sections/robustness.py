"""Random failures and attacks, beside a rewired graph (chapter 10)."""

import numpy as np
import pandas as pd

from mnc import plot, robustness
from mnc.core.notices import plural
from mnc.reporting._pictures import panels, svg
from mnc.reporting._section import Finding
from mnc.reporting._study import Study
from mnc.reporting._words import about, copies, percent, score, standing

# Nodes squared times edges: a few seconds at worst.
BETWEENNESS_WORK = 1e9
STRATEGIES = {
    "random": ("Random failures", plot.BLUE),
    "degree": ("Highest degree first", plot.RED),
    "betweenness": ("Highest betweenness first", plot.GREEN),
}
MAX_POINTS = 1000
EDGES_IN_ALL_FAILURES, MAX_FAILURES = 5_000_000, 100


def analyse(study: Study) -> Finding:
    """Remove nodes in several orders, and follow the largest component."""
    study.require_edges()
    g, n, rng = study.plain, study.plain.vcount(), study.rng("robustness")
    # Where all depends on when a hub fails, a few runs of random failures say little.
    failures = int(np.clip(EDGES_IN_ALL_FAILURES // g.ecount(), 1, MAX_FAILURES))
    runs = {"random": failures, "degree": study.runs}
    notes = [
        "An attack ranks the nodes again after each removal. The curves come from "
        f"{plural(failures, 'run')} of failures and {study.runs} of the attack by degree, and the "
        f"dashed ones from {copies(study.runs)}. The numbers are read from these curves."
    ]
    if n * n * g.ecount() <= BETWEENNESS_WORK:
        runs["betweenness"] = 1
    else:
        notes.append("The attack by betweenness is skipped: it would take long at this size.")
    curves = {s: robustness.attack(g, s, runs=count, seed=rng) for s, count in runs.items()}
    nulls = {
        s: np.array([robustness.attack(copy, s, seed=rng) for copy in study.rewired])
        for s in ("random", "degree")
    }
    (ax,) = panels(1, height=4.2)
    shown = np.unique(np.linspace(0, n, MAX_POINTS).round().astype(int))
    for strategy, curve in curves.items():
        label, colour = STRATEGIES[strategy]
        ax.plot(shown / n, curve.to_numpy()[shown], color=colour, label=label.lower())
        if strategy in nulls:
            ax.plot(shown / n, nulls[strategy].mean(axis=0)[shown], "--", color=colour, lw=1.3)
    ax.plot([], [], "--", color="#666666", lw=1.3, label="the same, rewired")
    ax.set(xlabel="share of nodes removed", ylabel="share in the largest component", xlim=(0, 1))
    ax.set_ylim(0, 1.03 * max(curves["random"][0], nulls["random"][:, 0].max()))
    ax.legend(loc="upper right")
    halved = {s: int(np.argmax(curve <= curve[0] / 2 + 1e-12)) for s, curve in curves.items()}
    table = {
        "Removals to halve it": {s: f"{k:,}" for s, k in halved.items()},
        "Mean of the curve": {s: score(curve.mean()) for s, curve in curves.items()},
        "The same, rewired": {s: score(copy_curves.mean()) for s, copy_curves in nulls.items()},
    }
    among = " of those with an edge" if study.isolated else ""
    attack, failure = (percent(halved[s] / n) for s in ("degree", "random"))
    return Finding(
        f"Halved by attacking {attack} of nodes, or by losing {failure} at random",
        f"Removing {plural(halved['degree'], 'node')} ({attack}{among}), highest degree first, "
        "cuts the largest component to half its size or less. Random failures do so after "
        f"{about(halved['random'])} ({failure}). {_comparison(curves, nulls, study.basis)}",
        svg(ax),
        "The lower a curve, the sooner the graph falls apart. A clique would follow the diagonal.",
        pd.DataFrame(table)
        .fillna("–")
        .rename(lambda strategy: STRATEGIES[strategy][0])
        .rename_axis("Largest component under"),
        notes + study.ignored(direction=True, weights=True),
        'mnc.robustness.attack(g, "degree", seed=1)',
    )


def _comparison(curves: dict[str, pd.Series], nulls: dict[str, np.ndarray], basis: str) -> str:
    words = {
        "above": "holds together better",
        "below": "falls apart sooner",
        "close": "fares much the same",
        "unclear": "is not clearly different",
    }
    attack, failure = (
        words[standing(curves[s].mean(), nulls[s].mean(axis=1), margin=0.01)]
        for s in ("degree", "random")
    )
    both = f"{attack} under attack, and {failure} under failures"
    text = (
        f"Beside random graphs with the same {basis}, it {both if attack != failure else attack}."
    )
    if curves["degree"][0] < nulls["degree"][:, 0].mean() - 0.05:
        text += " It starts in smaller pieces than they do, which counts against it."
    return text
