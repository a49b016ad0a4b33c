"""Is it more than chance? Holds any statistic against a null model."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import integer, one_of
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, weight_in_use
from mnc.core.notices import collect_notices, notice, progress
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator, seeded
from mnc.core.two_mode import implied_sides
from mnc.models.nulls import MODELS, Model, Shuffler, modelled, relabelled
from mnc.models.switching import MAX_RUNS

NULLS = {
    "rewiring": "rewired graphs",
    "memberships": "shuffled memberships",
    "labels": "shuffled labels",
    **{name: f"{name} graphs" for name in MODELS},
}
# Sums of the same terms in another order must count as ties, or p would be too small.
TIE = 1e-9


@dataclass(frozen=True, repr=False, eq=False)
class NullTest:
    """What `mnc.null_test` found. `mnc.plot.null_test` draws it.

    If the statistic gives several numbers, each number here is a Series, and `null` a DataFrame.

    Attributes
    ----------
    observed, null
        The graph's value, and a Series with the value of each run.
    expected
        The mean of the runs.
    p_above, p_below
        The share of graphs, the observed one among them, with at least and at most this value.
        Use one only if you chose the direction before you looked.
    p_value
        Two-sided: twice the smaller of these, up to 1. It is never below 2/(runs + 1).
    against
        The null model, in words.

    Examples
    --------
    >>> mnc.null_test(ig.Graph.Ring(30), ig.Graph.diameter, null="binomial", seed=1).observed
    15.0
    """

    observed: Any
    null: Any
    expected: Any
    p_value: Any
    p_above: Any
    p_below: Any
    against: str

    @classmethod
    def of(cls, observed: Any, values: Iterable[Any], against: str) -> "NullTest":
        """Place a value, or a dict or Series of them, among those of the runs."""
        several = isinstance(observed, Mapping | pd.Series)
        real = _numbers([observed], several).iloc[0].rename(None)
        null = _numbers(list(values), several).reindex(columns=real.index).rename_axis("run")
        scale = null.abs().where(np.isfinite(null)).median().fillna(0).to_numpy()
        tied = np.isclose(null, real, rtol=TIE, atol=TIE * scale)
        graphs = (1 + null.count()).where(real.notna())
        above = (1 + (tied | null.gt(real)).sum()) / graphs
        below = (1 + (tied | null.lt(real)).sum()) / graphs
        numbers = [null.mean(), (2 * np.minimum(above, below)).clip(upper=1), above, below]
        if not several:
            real, null = float(real[0]), null[0].rename("null")
        expected, p_value, p_above, p_below = (x if several else float(x[0]) for x in numbers)
        return cls(real, null, expected, p_value, p_above, p_below, against)

    @property
    def table(self) -> pd.DataFrame:
        """A row per number, with the columns ``observed``, ``expected``, ``sd`` and ``p_value``."""
        columns = {"observed": self.observed, "expected": self.expected, "sd": self.null.std()}
        rows = self.null.columns if self.null.ndim == 2 else ["statistic"]
        return pd.DataFrame(columns | {"p_value": self.p_value}, index=rows)

    def __repr__(self) -> str:
        runs = f"{len(self.null):,} runs of {self.against}"
        if self.null.ndim == 2:
            return f"NullTest({runs})\n{self.table.to_string(float_format='{:.4g}'.format)}"
        return (
            f"NullTest(observed {self.observed:.4g}, expected {self.expected:.4g} "
            f"± {self.null.std():.2g}, p = {self.p_value:.3g} from {runs})"
        )


def _numbers(values: list[Any], several: bool) -> pd.DataFrame:
    try:
        return pd.DataFrame([dict(v) if several else [float(v)] for v in values], dtype=float)
    except (TypeError, ValueError):
        raise InputError(
            f"The statistic must give a number, or a dict of numbers, not {values[0]!r:.60}."
        ) from None


def null_test(
    graph: GraphLike,
    statistic: Callable[[ig.Graph], Any],
    *,
    null: str | Model | None = None,
    attribute: str | None = None,
    runs: int = 199,
    swaps: int | None = None,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> NullTest:
    """Test whether a statistic of the graph is more than chance would give (section 2.9).

    A small p-value says that the null model does not explain the value, and not what does. If the
    null is true, p ≤ 0.05 happens at most one time in twenty, also with ties and with few swaps.
    Runs on which the statistic is NaN are left out. Except with shuffled labels, loops and repeats
    are left out of the graph first, with a notice. Direction and isolated nodes stay.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    statistic
        A function from an `igraph.Graph` to a number, or to a dict or Series of numbers. It must
        read everything from the graph that it is given.
    null
        What chance means. The default is ``"memberships"`` for a two-mode graph or a projection
        from `mnc.structure.one_mode`, ``"labels"`` if `attribute` is given, else ``"rewiring"``.
        Any bipartite graph with a cycle counts as two-mode.

        - ``"rewiring"`` keeps every node's degree and attributes, as `mnc.models.switch` does.
          Weights are dealt out at random among the new edges.
        - ``"memberships"`` keeps the size of every group and each node's number of groups. A
          projection is made again from each shuffle. It may have lost nodes, or all its edges
          below some weight.
        - ``"labels"`` keeps the edges, and shuffles the nodes' attributes.
        - ``"binomial"`` keeps the number of edges, and ``"Chung-Lu"`` the degrees on average.
        - A function ``model(graph, seed)`` returns a random graph. That gets the node attributes
          and weights that it lacks from the real one.
    attribute
        The one node attribute to shuffle, among the nodes that have it. By default all move
        together.
    runs
        Number of random graphs. 39 is the fewest that can give p = 0.05.
    swaps
        Attempted switches in each shuffle; ten per edge or membership by default.
    weight
        The edge attribute that the statistic sees as ``es["weight"]``. None hides the weights.
    seed
        An int or a NumPy Generator. It also fixes igraph's random calls inside the statistic.

    Examples
    --------
    >>> karate = ig.Graph.Famous("Zachary")
    >>> mnc.null_test(karate, ig.Graph.transitivity_avglocal_undirected, seed=1).p_value
    0.01
    >>> karate.vs["odd"] = [v % 2 for v in range(34)]
    >>> def alike(g):
    ...     return mnc.correlations.homophily(g, "odd").coefficient
    >>> mnc.null_test(karate, alike, null="labels", runs=39, seed=1).p_value > 0.05
    True
    """
    given, rng = as_graph(graph, min_nodes=1), generator(seed)
    runs = integer("runs", runs, at_least=1, at_most=MAX_RUNS)
    if not callable(statistic):
        raise InputError("statistic must be a function of a graph, such as ig.Graph.diameter.")
    if attribute is not None and null not in (None, "labels"):
        raise InputError("attribute= names the labels to shuffle, so it needs null='labels'.")
    null = null if attribute is None else "labels"
    g = _as_tested(given, weight, simple=null != "labels")
    if callable(null):
        copies, against = modelled(g, null, runs, rng), "the model"
    elif null is not None and one_of("null", null, NULLS) == "labels":
        copies, against = relabelled(g, attribute, runs, rng), NULLS[null]
    elif null in MODELS:
        copies, against = modelled(g, MODELS[null], runs, rng), NULLS[null]
    else:
        shuffler = Shuffler.of(g, edge_array(g), projections=null != "rewiring")
        if null == "memberships" and shuffler.sides is None:
            raise InputError(
                "The graph has no memberships to shuffle. Pass a two-mode graph, from "
                "mnc.read_graph(path, two_mode=True), or its mnc.structure.one_mode."
            )
        if null is None and shuffler.sides is None and (sides := implied_sides(g)) is not None:
            shuffler = replace(shuffler, sides=sides)
            notice("The graph is bipartite, so its copies keep two sides (else null='rewiring').")
        copies = shuffler.graphs(runs, swaps, rng)
        against = NULLS["rewiring" if shuffler.sides is None else "memberships"]
    with seeded(rng):
        observed = statistic(g.copy())
        _numbers([observed], isinstance(observed, Mapping | pd.Series))  # Fails before the wait.
        with collect_notices():  # The real graph has said the same.
            values = list(map(statistic, progress(copies, "null test", total=runs)))
    found = NullTest.of(observed, values, against)
    if runs > 1 and np.all(found.p_above == 1) and np.all(found.p_below == 1):
        notice(f"The statistic is the same in every run, so {against} cannot test it.")
    return found


def _as_tested(given: ig.Graph, weight: str | None, *, simple: bool) -> ig.Graph:
    """Return a copy in the form that its random graphs will have."""
    g, name = given.copy(), weight_in_use(given, weight)
    if simple:
        ready = prepare(g, weight=weight, directed=True)
        g = ready.g
        if name is not None:
            g.es[name] = ready.weights
    if name is not None:
        g.es["weight"] = g.es[one_of("weight", name, g.es.attributes())]
    elif "weight" in g.es.attributes():
        del g.es["weight"]
    return g
