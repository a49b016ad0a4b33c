"""The graph beside random graphs that copy more and more of it (chapter 2)."""

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mnc import plot, structure
from mnc.core.errors import InputError
from mnc.core.graphs import largest_component
from mnc.core.small_parts import subgraph
from mnc.models.nulls import MODELS, modelled
from mnc.reporting._pictures import panels, svg
from mnc.reporting._section import DoesNotApply, Finding
from mnc.reporting._study import LARGE_EDGES, SOURCES, Study
from mnc.reporting._words import about, amount, fraction, percent, standing
from mnc.structure.clustering import clustering_coefficients

LOCAL, GLOBAL, DISTANCE = "Mean local clustering", "Global clustering", "Mean distance"
FORMATS = {
    LOCAL: fraction,
    GLOBAL: fraction,
    DISTANCE: amount,
    "Largest degree": amount,
    "Largest component": percent,
}
# Up to here, counting every pair takes hardly longer than a sample.
COUNTED_NODES = 1000
SLIGHT = 0.01


def analyse(study: Study) -> Finding:
    """Compare clustering and distances with those of binomial, Chung-Lu and rewired graphs."""
    study.require_edges()
    if study.complete:
        raise DoesNotApply("Every two nodes with an edge are joined, so chance has no choice.")
    rng, g = study.rng("null models"), study.plain
    real = _measure(g, rng)
    sampled = f", from {SOURCES} random nodes" if g.vcount() > COUNTED_NODES else ""
    notes = [
        "A binomial graph copies the numbers of nodes and edges, a Chung-Lu graph the degrees on "
        f"average, and a rewired graph the {study.basis} exactly. The table has "
        + (f"the means over {study.runs} graphs" if study.runs > 1 else "one graph")
        + " of each kind.",
        f"Distances are within each graph's largest component{sampled}.",
        *study.ignored(direction=True, weights=True),
    ]
    drawn = {
        "Binomial": list(modelled(g, MODELS["binomial"], study.runs, study.rng("binomial"))),
        "Chung-Lu": _chung_lu(study, study.rng("Chung-Lu"), notes),
        "Rewired": study.rewired,
    }
    nulls = {name: pd.DataFrame(_measure(h, rng) for h in hs) for name, hs in drawn.items() if hs}
    headline, text = _clustering(study, real[LOCAL], nulls)
    axes = panels(1, 1, 1, height=2.8)
    for ax, measure in zip(axes, [LOCAL, GLOBAL, DISTANCE], strict=True):
        _compare(ax, measure, real[measure], nulls, named=ax is axes[0])
    columns = {"This graph": real, **{name: runs.mean() for name, runs in nulls.items()}}
    formats = FORMATS | ({DISTANCE: about} if sampled else {})
    return Finding(
        headline,
        f"{text} {_distance(study, real[DISTANCE], nulls['Rewired'][DISTANCE])}",
        svg(axes[0]),
        "The red line is this graph, and each dot is one random graph.",
        pd.DataFrame({n: {m: f(c[m]) for m, f in formats.items()} for n, c in columns.items()}),
        notes,
        "mnc.null_test(g, lambda h: h.transitivity_avglocal_undirected(), seed=1)",
    )


def _chung_lu(study: Study, rng: np.random.Generator, notes: list[str]) -> list[ig.Graph]:
    if study.two_mode:
        notes.append("The Chung-Lu model is skipped, since it has no sides.")
        return []
    if study.work > LARGE_EDGES:
        notes.append("The Chung-Lu model is skipped to save time on a graph of this size.")
        return []
    try:
        return list(modelled(study.plain, MODELS["Chung-Lu"], study.runs, rng))
    except InputError:  # Given a simple graph's degrees, this is the model's only refusal.
        notes.append("The Chung-Lu model is skipped: these degrees are too uneven for it.")
        return []


def _measure(g: ig.Graph, rng: np.random.Generator) -> dict[str, float]:
    giant = subgraph(g, largest_component(g))
    sources = SOURCES if giant.vcount() > COUNTED_NODES else None
    counts = structure.distance_counts(giant, sources=sources, seed=rng)
    overall, local = clustering_coefficients(g)
    distance = np.average(counts.index, weights=counts)
    values = [local, overall, distance, g.maxdegree(), giant.vcount() / g.vcount()]
    return dict(zip(FORMATS, values, strict=True))


def _clustering(study: Study, real: float, nulls: dict[str, pd.DataFrame]) -> tuple[str, str]:
    if np.isnan(real):
        return "No clustering to compare", (
            "No node has two neighbours, here or in random graphs with the same degrees, so "
            "clustering is undefined."
        )
    rewired = nulls["Rewired"][LOCAL]
    if study.bipartite:
        kind = "graph without cycles" if study.plain.is_acyclic() else "bipartite graph"
        theirs = "The random graphs drawn with its degrees have none either."
        if rewired.any():
            theirs = (
                "The random graphs are not held to that, and those with its degrees have a mean "
                f"local clustering of {fraction(rewired.mean())}."
            )
        return f"No triangles, as in any {kind}", f"A {kind} has no triangle. {theirs}"
    basis = study.basis
    side = standing(real, rewired, margin=max(SLIGHT, 0.1 * rewired.mean()))
    headline, meaning = {
        "above": (f"More clustered than its {basis} explain", "Something else closes triangles."),
        "below": (f"Less clustered than its {basis} imply", "Something keeps triangles open."),
        "close": (f"About as clustered as its {basis} imply", "The difference is small."),
        "unclear": ("Clustering is not clearly unusual", "Chance could make that difference."),
    }[side]
    if max(real, rewired.mean()) < SLIGHT:
        headline, meaning = "Hardly any clustering", "Both are too low to matter."
    return headline, (
        f"Its mean local clustering is {fraction(real)}, against {fraction(rewired.mean())} in "
        f"random graphs with the same {basis}. {meaning}"
    )


def _distance(study: Study, real: float, rewired: pd.Series) -> str:
    relation = {
        "above": "longer than",
        "below": "shorter than",
        "close": "close to",
        "unclear": "not clearly different from",
    }[standing(real, rewired, margin=0.1 * rewired.mean())]
    write = about if study.plain.vcount() > COUNTED_NODES else amount
    where = "" if study.plain.is_connected() else " in the largest component"
    return (
        f"Its mean distance{where} ({write(real)}) is {relation} theirs ({write(rewired.mean())})."
    )


def _compare(
    ax: Axes, measure: str, real: float, nulls: dict[str, pd.DataFrame], *, named: bool
) -> None:
    for row, runs in enumerate(nulls.values()):
        offsets = np.linspace(-0.25, 0.25, len(runs) + 2)[1:-1]
        ax.plot(runs[measure], row + offsets, "o", color=plot.BLUE, alpha=0.65, markersize=6)
    top = max(np.nanmax([real, *runs[measure], 0]) for runs in nulls.values()) or 1
    if not np.isnan(real):
        ax.axvline(real, color=plot.RED)
    ax.set(xlabel=measure.lower(), xlim=(-0.06 * top, 1.1 * top), ylim=(len(nulls) - 0.5, -0.5))
    ax.set_yticks(range(len(nulls)), list(nulls) if named else [""] * len(nulls))
    ax.locator_params(axis="x", nbins=3)
