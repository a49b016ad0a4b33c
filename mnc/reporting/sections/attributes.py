"""Which of the user's node attributes go with edges, and which with communities (chapter 4)."""

import math
from dataclasses import dataclass

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mnc import plot
from mnc.core.errors import InputError
from mnc.core.small_parts import subgraph
from mnc.core.two_mode import MEMBERSHIPS, SIDES, carries_memberships
from mnc.correlations.attributes import coefficient, known_values, looks_numeric
from mnc.models.significance import NullTest, null_test
from mnc.plot.style import literal
from mnc.reporting._pictures import panels, svg
from mnc.reporting._section import DoesNotApply, Finding
from mnc.reporting._study import Study
from mnc.reporting._words import Standing, listed, percent, score, shortened, standing

NO_TRAITS = ("name", "label", "id", "_nx_name")
MAX_ATTRIBUTES, MIN_NODES = 12, 5
# Nodes plus edges in all shuffles of all attributes: a few seconds.
WORK, MIN_RUNS, MAX_RUNS = 20_000_000, 5, 99
MARGIN = 0.05
TITLES = {"edges": "assortativity along edges", "communities": "share that communities explain"}


@dataclass(frozen=True)
class Trait:
    """An attribute's values on the `nodes` of the study's linked graph that have one."""

    name: str
    nodes: np.ndarray
    values: np.ndarray
    numeric: bool

    @property
    def quoted(self) -> str:
        """Its name, for a sentence."""
        return f"“{shortened(self.name, 30)}”"


def analyse(study: Study) -> Finding:
    """Test each attribute against its own values, shuffled among the nodes."""
    study.require_edges()
    skipped = {*NO_TRAITS, *(SIDES if study.declared_two_mode else ())}
    if carries_memberships(study.given):
        skipped.add(MEMBERSHIPS)
    names = [name for name in study.given.vs.attributes() if name not in skipped]
    if "label" in study.given.vs.attributes():  # A node table's Label is there twice.
        names = [name for name in names if study.given.vs[name] != study.given.vs["label"]]
    read = {name: _read(study, name) for name in names}
    traits = [trait for trait in read.values() if trait][:MAX_ATTRIBUTES]
    if not traits:
        raise DoesNotApply(
            "The nodes have no attribute that sorts them into groups or measures them. A table of "
            "nodes adds some: pass --nodes, or nodes= in Python."
        )
    size = len(traits) * (study.linked.vcount() + study.linked.ecount())
    runs, rng = int(np.clip(WORK // size, MIN_RUNS, MAX_RUNS)), study.rng("attributes")
    tests = [_test(study, trait, runs, rng) for trait in traits]
    axes = panels(1, 1, height=1.5 + 0.4 * len(traits))
    for ax, key in zip(axes, TITLES, strict=True):
        _compare(ax, key, tests)
    axes[0].set_yticklabels([literal(shortened(trait.name, 22)) for trait in traits])
    notes = [
        "Assortativity is 1 if edges join only equals, and near 0 if they ignore the attribute. "
        "The share is that of a quantity's variance, or of the uncertainty about a category.",
        f"Each attribute is shuffled {runs} times among the nodes that have a value. Going "
        "together is no proof of cause: ties may follow likeness, or make it.",
    ]
    if any(np.isnan(test.observed["edges"]) for test in tests):
        notes.append(
            "A dash means that no edges join nodes with different values to compare. For one side "
            "of a two-mode graph, report on mnc.structure.one_mode(g)."
        )
    if untested := [f"“{shortened(name, 30)}”" for name in names if read[name] is None]:
        notes.append(f"Too few values, or too few repeats, to test: {listed(untested[:20])}.")
    if more := len(names) - len(untested) - len(traits):
        notes.append(
            f"Only the first {MAX_ATTRIBUTES} attributes are tested, and {more:,} are not."
        )
    rows = {shortened(t.name, 30): _row(t, test) for t, test in zip(traits, tests, strict=True)}
    gaps = np.nan_to_num([abs(test.observed["edges"] - test.expected["edges"]) for test in tests])
    best = traits[gaps.argmax()]
    return Finding(
        *_verdict(traits, tests),
        svg(axes[0]),
        "A red diamond is this graph, and each blue dot is one shuffle of the attribute.",
        pd.DataFrame(rows).T.rename_axis("Attribute"),
        notes + _uses(study) + study.ignored(direction=False, weights=False),
        f"mnc.correlations.homophily(g, {best.name!r}, numeric={best.numeric}).mixing",
    )


def _uses(study: Study) -> list[str]:
    notes = {
        "Assortativity pairs each arc's source with its target.": study.directed,
        "Weights count in finding the communities, and nowhere else.": study.weight,
    }
    return [note for note, applies in notes.items() if applies]


def _read(study: Study, name: str) -> Trait | None:
    """Return an attribute, unless it is constant or, like a name, hardly ever repeats."""
    try:
        nodes, values = known_values(pd.Series(study.given.vs[name]).iloc[study.kept])
    except InputError:
        return None
    numeric, distinct = looks_numeric(values), values.nunique()
    if len(nodes) < MIN_NODES or distinct < 2:
        return None
    if numeric:
        return (
            Trait(name, nodes, values.to_numpy(float), True) if np.isfinite(values).all() else None
        )
    return (
        Trait(name, nodes, pd.factorize(values)[0], False) if 2 * distinct <= len(nodes) else None
    )


def _test(study: Study, trait: Trait, runs: int, rng: np.random.Generator) -> NullTest:
    g, parts = subgraph(study.linked, trait.nodes).copy(), study.partition[trait.nodes]
    g.vs["value"] = trait.values.tolist()

    def statistics(h: ig.Graph) -> dict[str, float]:
        values = np.array(h.vs["value"])
        return {
            "edges": coefficient(h, values, numeric=trait.numeric),
            "communities": _explained(values, parts, trait.numeric),
        }

    return null_test(g, statistics, attribute="value", runs=runs, seed=rng)


def _explained(values: np.ndarray, parts: np.ndarray, numeric: bool) -> float:
    """Return the share of the values' variance, or of their entropy, that the parts explain."""
    from scipy.stats import entropy  # Slow to import, and many graphs have no attributes.

    if numeric:
        sums, sizes = np.bincount(parts, values - values.mean()), np.bincount(parts)
        return float((sums**2 / np.maximum(sizes, 1)).sum() / (len(values) * values.var()))
    cells = np.unique(parts * (values.max() + 1) + values, return_counts=True)[1]
    return float(1 - (entropy(cells) - entropy(np.bincount(parts))) / entropy(np.bincount(values)))


def _side(test: NullTest, key: str) -> Standing | None:
    real, nulls = test.observed[key], test.null[key].dropna()
    return None if math.isnan(real) or nulls.empty else standing(real, nulls, margin=MARGIN)


def _row(trait: Trait, test: NullTest) -> dict[str, str]:
    row = {"Read as": "a quantity" if trait.numeric else f"{trait.values.max() + 1:,} categories"}
    for key, title, write in [("edges", "Assortativity", score), ("communities", "Share", percent)]:
        side, real = _side(test, key), round(test.observed[key], 9)
        row[title] = write(real) if side else "–"
        row[f"{title}, shuffled"] = write(round(test.expected[key], 9)) if side else "–"
    return row


def _verdict(traits: list[Trait], tests: list[NullTest]) -> tuple[str, str]:
    def those(key: str, side: Standing) -> list[tuple[Trait, NullTest]]:
        found = [pair for pair in zip(traits, tests, strict=True) if _side(pair[1], key) == side]
        return sorted(found, key=lambda p: -abs(p[1].observed[key] - p[1].expected[key]))

    alike, unlike = those("edges", "above"), those("edges", "below")
    grouped, text = those("communities", "above"), []
    for found, words in [(alike, "are alike in"), (unlike, "differ in")]:
        if found:
            named = [f"{t.quoted} (assortativity {score(x.observed['edges'])})" for t, x in found]
            text.append(
                f"More than chance would give, edges join nodes that {words} {listed(named)}."
            )
    if not text and any(_side(test, "edges") for test in tests):
        text.append("No attribute goes with the edges clearly more than its shuffled values do.")
    shares = [
        f"{percent(round(x.observed['communities'], 9))} of {t.quoted} "
        f"({percent(x.expected['communities'])} by chance)"
        for t, x in grouped
    ]
    text.append(
        f"The communities explain {listed(shares)}."
        if grouped
        else "No attribute clearly goes with the communities."
    )
    headline = "No attribute clearly goes with edges or communities"
    if alike or unlike:
        best = (alike or unlike)[0][0]
        headline = f"Edges join nodes that {'are alike' if alike else 'differ'} in {best.quoted}"
    elif grouped:
        headline = f"The communities go with {grouped[0][0].quoted}"
    return headline, " ".join(text)


def _compare(ax: Axes, key: str, tests: list[NullTest]) -> None:
    for row, test in enumerate(tests):
        heights = row + np.linspace(-0.25, 0.25, len(test.null))
        ax.plot(test.null[key], heights, "o", color=plot.BLUE, alpha=0.4, markersize=4)
        ax.plot(test.observed[key], row, "D", color=plot.RED, markersize=9)
    ax.set(xlabel=TITLES[key], ylim=(len(tests) - 0.5, -0.5))
    ax.set_xlim(min(ax.get_xlim()[0], -0.05), 1.05)
    ax.set_yticks(range(len(tests)), [""] * len(tests))
