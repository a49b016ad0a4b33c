"""The degree distribution, and how far a power law describes it (sections 1.8 and 2.4)."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mnc import plot, structure
from mnc.core.notices import plural
from mnc.reporting._pictures import panels, shares, short_log_ticks, svg
from mnc.reporting._section import Finding
from mnc.reporting._study import Study
from mnc.reporting._words import amount
from mnc.structure import PowerLawFit

MIN_FITTED = 5
# A fit comes back for any data. The page takes one seriously only within all of these.
MIN_TAIL, MIN_DISTINCT, MIN_SPAN, MAX_GAMMA, MAX_KS = 50, 10, 10, 4.5, 0.05


def analyse(study: Study) -> Finding:
    """Draw and fit each kind of degree that the graph has."""
    g, modes = study.simple, study.kinds_of_degree
    measures = [*modes, "strength"] if study.weight else modes
    axes = panels(*(1 for _ in measures))
    text, verdicts, columns = [], {}, {}
    for (kind, mode), ax in zip(modes.items(), axes, strict=False):
        values = np.array(g.degree(mode=mode))
        fit = structure.fit_power_law(values) if len(np.unique(values)) >= MIN_FITTED else None
        verdicts[kind], sentence = _verdict(values, fit, kind)
        text.append(sentence)
        columns[kind.capitalize()] = _column(values, fit)
        if np.ptp(values) <= 30:
            table = structure.degree_distribution(g, mode=mode)
            shares(ax, table.index, table["share"], kind, "share of nodes")
        else:
            _tail(ax, values, kind, fit)
    notes = []
    if study.weight:
        strengths = np.array(g.strength(weights=study.weight))
        _tail(axes[-1], strengths, "strength", None)
        columns["Strength"] = _column(strengths, None)
        notes.append(
            "Degrees and their fit ignore the weights. A node's strength is the total weight of "
            "its edges, and no law is fitted to it."
        )
    if any("Exponent γ" in column for column in columns.values()):
        notes.append(
            "The fit maximises the discrete likelihood, from the degree where it fits best. It "
            "gives an exponent for any data, so γ means nothing unless the law holds."
        )
    caption = "How common each value is."
    if any(ax.get_xscale() == "log" for ax in axes):
        caption += " On logarithmic axes a power law is a straight line, and 0 has no dot."
    headline = "; ".join(f"{kind}: {verdict}" for kind, verdict in verdicts.items())
    if len(set(verdicts.values())) == 1:
        headline = next(iter(verdicts.values()))
    if any(verdict.startswith("close") for verdict in verdicts.values()):
        text.append("A close fit is no proof: a log-normal or a cut-off law can look the same.")
    return Finding(
        headline[0].upper() + headline[1:],
        " ".join(text),
        svg(axes[0]),
        caption,
        pd.concat({kind: pd.Series(c) for kind, c in columns.items()}, axis=1).fillna("–"),
        notes,
        f"mnc.structure.fit_power_law(g.{kind.replace('-', '')}())"
        if fit
        else "mnc.structure.degree_distribution(g, weight=None)",
    )


def _verdict(values: np.ndarray, fit: PowerLawFit | None, kind: str) -> tuple[str, str]:
    """Return a few words, and the sentences."""
    low, high = values.min(), values.max()
    if low == high:
        return f"all equal to {low:,}", f"Every node has {kind} {low:,}."
    spread = f"The {kind}s run from {low:,} to {high:,}, with a mean of {amount(values.mean())}."
    none = "no evidence of a power law"
    if fit is None:
        return none, f"{spread} They take too few different values to fit a law."
    tail = f"from {kind} {fit.min_degree:,} up ({plural(fit.tail_size, 'node')})"
    distinct = len(np.unique(values[values >= fit.min_degree]))
    for fails, flaw in [
        (fit.tail_size < MIN_TAIL, "has too few nodes"),
        (distinct < MIN_DISTINCT, "has too few different values"),
        (high < MIN_SPAN * fit.min_degree, "spans too short a range"),
        (fit.gamma > MAX_GAMMA, "falls too steeply"),
    ]:
        if fails:
            return none, f"{spread} The tail that fits best, {tail}, {flaw} to show a power law."
    if fit.ks > max(MAX_KS, 0.8 / np.sqrt(fit.tail_size)):
        sentence = f"{spread} Even the tail that fits best, {tail}, strays from a power law."
        return "widely spread, but no power law", sentence
    law = f"a power law with γ = {fit.gamma:.2f}"
    return f"close to {law} in the tail", f"{spread} The tail {tail} is close to {law}."


def _column(values: np.ndarray, fit: PowerLawFit | None) -> dict[str, str]:
    rows = {
        "Smallest": values.min(),
        "Median": np.median(values),
        "Mean": values.mean(),
        "Largest": values.max(),
    }
    if fit:
        rows |= {
            "Tail starts at": fit.min_degree,
            "Nodes in the tail": fit.tail_size,
            "Exponent γ": fit.gamma,
            "Kolmogorov–Smirnov distance": fit.ks,
        }
    return {title: amount(value) for title, value in rows.items()}


def _tail(ax: Axes, values: np.ndarray, kind: str, fit: PowerLawFit | None) -> None:
    plot.degree_tail(values, fit=fit, ax=ax)
    ax.set(xlabel=kind, ylabel="share with at least that")
    short_log_ticks(ax)
    if fit:
        # A poor fit would drag the axis far below the last dot.
        ax.set_ylim(0.4 * np.mean(values == values.max()), 1.5)
        ax.legend(loc="lower left")
