"""The four models that section 2.9 sets beside a real graph."""

from collections.abc import Callable, Iterable

import igraph as ig

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, largest_component
from mnc.core.notices import notice, status
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, seeded
from mnc.models._chung_lu import chung_lu
from mnc.models._configuration import configuration


def _binomial(degrees: list[int], seed: Seed) -> ig.Graph:
    with seeded(seed):
        return ig.Graph.Erdos_Renyi(len(degrees), m=sum(degrees) // 2)


DRAWS: dict[str, Callable[[list[int], Seed], ig.Graph]] = {
    "binomial": _binomial,
    "Chung-Lu": lambda degrees, seed: chung_lu(degrees, seed=seed),
    "pairing": lambda degrees, seed: configuration(degrees, method="pairing", seed=seed),
    "Viger–Latapy": lambda degrees, seed: configuration(degrees, method="viger_latapy", seed=seed),
}
MATCHED = tuple(DRAWS)


def matched(
    graph: GraphLike, models: str | Iterable[str] = MATCHED, *, seed: Seed = None
) -> dict[str, ig.Graph]:
    """Draw random graphs that copy more and more of a real one, as in Table 2.11 (section 2.9).

    They match the largest component, with no direction, loops or repeats; a notice says what
    that leaves out. The models have no weights, so the component is returned without its own.

    Parameters
    ----------
    graph
        An igraph or networkx graph with an edge.
    models
        Some of ``"binomial"`` (the mean degree), ``"Chung-Lu"`` (the expected degrees),
        ``"pairing"`` (the degrees) and ``"Viger–Latapy"`` (also simple and connected).
    seed
        An int or a NumPy Generator.

    Returns
    -------
    dict
        The component under ``"real"``, and then a graph per model, whose nodes have no names.

    Examples
    --------
    >>> graphs = mnc.models.matched(ig.Graph.Famous("Zachary"), ["binomial", "pairing"], seed=1)
    >>> {name: g.ecount() for name, g in graphs.items()}
    {'real': 78, 'binomial': 78, 'pairing': 78}
    """
    names = [models] if isinstance(models, str) else list(models)
    draws = {name: DRAWS[one_of("A model", name, DRAWS)] for name in names}
    whole = prepare(graph).g
    if whole.ecount() == 0:
        raise InputError("The graph has no edges for a model to match.")
    real = whole.induced_subgraph(largest_component(whole))
    if "weight" in real.es.attributes():
        del real.es["weight"]
    if real.vcount() < whole.vcount():
        notice(f"Kept the largest component: {real.vcount():,} of {whole.vcount():,} nodes.")
    graphs = {"real": real}
    for name, draw in draws.items():
        with status(f"Drawing the {name} graph"):
            graphs[name] = draw(real.degree(), seed)
    return graphs
