"""How to call each public function. A function joins unlisted if `Inputs` has its arguments."""

import inspect

import igraph as ig
import numpy as np
import pandas as pd

import mnc
from mnc.centrality._table import MEASURES
from mnc.communities.detection import METHODS

# Arguments that `Inputs` does not hold under their own name. Each entry takes the inputs.
ARGUMENTS = {
    "Hypergraph": lambda i: {"edges": i.hypergraph.edges},
    "centrality.core_share": lambda i: {"mean_degree": 5, "k": 3},
    "centrality.delta": lambda i: {"performance": ig.Graph.ecount, "groups": i.groups},
    **dict.fromkeys(
        ("centrality.pandemic", "centrality.pandemic_delta"), lambda i: {"alpha": 0.01}
    ),
    "communities.partition_count": lambda i: {"n": i.n // 20},
    "communities.ring_of_cliques": lambda i: {"cliques": i.n // 3},
    "correlations.homophily": lambda i: {"attribute": i.groups},
    "course.approx": lambda i: {"value": 0.5, "low": 0, "high": 1},
    "course.check": lambda i: {"problem": "1.5a"},
    "course.progress": lambda i: {"notebook": "01-graph-theory"},
    "course.claim": lambda i: {"holds": True, "statement": "it holds"},
    "embeddings.divergence_table": lambda i: {"embeddings": {"one": i.embedding}},
    "embeddings.proximity": lambda i: {"measure": "pagerank"},
    "fairness.abcd_example": lambda i: {},
    "graph_embeddings.Collection": lambda i: {"graphs": i.graphs},
    "graph_embeddings.classify": lambda i: {"vectors": i.embedding, "labels": i.target},
    "hypergraphs.convolve": lambda i: {"features": i.embedding},
    "hypergraphs.core": lambda i: {"k": 2},
    "models.abcd": lambda i: {"n": i.n, "xi": 0.3},
    "models.binomial_hypergraph": lambda i: {"p": {2: 4 / i.n, 3: 8 / i.n**2}},
    "models.erdos_renyi_process": lambda i: {"edges": 4 * i.n},
    "models.giant_share": lambda i: {"mean_degree": np.linspace(0, 5, i.n)},
    "models.girg_edges": lambda i: {
        "weights": 1 + i.degrees,
        "positions": i.rng.random((i.n, 2)),
        "scale": 20 * i.n,
    },
    "models.hyperbolic_to_girg": lambda i: {
        "radii": i.rng.uniform(10, 20, i.n),
        "angles": i.rng.uniform(0, 6, i.n),
        "disc_radius": 20,
    },
    "models.largest_component_binomial": lambda i: {"p": [1 / i.n, 2 / i.n], "runs": 10},
    "models.largest_component_geometric": lambda i: {"radius": [i.n**-0.5], "runs": 10},
    "models.lfr": lambda i: {"n": i.n},
    "models.natural_cutoff": lambda i: {"gamma": 2.5},
    "models.overlapping_abcd": lambda i: {"n": i.n},
    "models.power_law_degrees": lambda i: {"gamma": 2.5},
    "models.power_law_weights": lambda i: {"gamma": 2.5},
    "models.simplicial_chung_lu": lambda i: {"q": 0.5},
    "models.spa": lambda i: {"p": 2 / 3, "a1": 1, "a2": 3},
    "models.xulvi_brunet_sokolov": lambda i: {"q": 0.5},
    "null_test": lambda i: {"statistic": ig.Graph.transitivity_undirected, "runs": 19},
    "plot.band": lambda i: {"x": range(16), "runs": i.embedding},
    "plot.dendrogram": lambda i: {"tree": mnc.communities.hierarchy(i.graph, "cnm")},
    "plot.fit_fonts": lambda i: {"picture": mnc.plot.graph(i.graph, labels=15)},
    "plot.null_test": lambda i: {"result": mnc.null_test(i.graph, ig.Graph.girth)},
    "plot.proportion": lambda i: {"x": range(16), "happened": i.embedding > 0},
    "plot.roles": lambda i: {"scores": mnc.communities.node_scores(i.graph, i.partition)},
    "plot.table": lambda i: {"values": i.embedding.head(i.n // 100)},
    "plot.threshold_map": lambda i: {
        "grid": mnc.fairness.threshold_grid(i.y, i.scores, i.protected),
        "measure": "di",
    },
    "roads.busiest": lambda i: {"share": 0.1},
    "roads.read": lambda i: _road_files(i),
    "roads.save_map": lambda i: {"path": i.new_file(".html")},
    "seeded": lambda i: {"seed": 1},
    "sized": lambda i: {"quick": 1, "book": 2},
    "structure.bike_wheel": lambda i: {"n": i.n},
    "structure.from_similarity": lambda i: {
        "matrix": np.corrcoef(i.embedding.head(5000)),
        "neighbours": 5,
    },
    "structure.one_mode": lambda i: {"graph": mnc.hypergraphs.incidence_graph(i.hypergraph)},
    "structure.time_windows": lambda i: {"log": i.graph, "width": 5},
    "sweep": lambda i: {"function": lambda k, seed: k, "grid": {"k": range(i.n)}, "jobs": 1},
    "write_graph": lambda i: {"path": i.new_file(".csv")},
    "write_hypergraph": lambda i: {"path": i.new_file(".json")},
    **dict.fromkeys(("datasets.load", "datasets.files"), lambda i: {"name": "karate"}),
    **dict.fromkeys(("models.girg", "models.irg"), lambda i: {"tau": 2.5, "mean_degree": 10}),
    "explore.fair_thresholds": lambda i: {"target": i.target, "protected": i.protected},
}
# Options that choose another algorithm. Each value gets a row.
VARIANTS = {
    "centrality.table": ("measures", MEASURES),
    "communities.detect": ("method", METHODS),
    "communities.hierarchy": ("method", ["cnm", "ravasz"]),
    "embeddings.project": ("method", ["pca", "tsne"]),
    "hypergraphs.detect": ("method", ["h_louvain", "kumar", "leiden"]),
    "models.configuration": ("method", ["switched", "erased"]),
    "robustness.attack": ("strategy", ["random", "degree", "betweenness"]),
}
# They download, or are the parts that explorers are made of.
ELSEWHERE = {
    "datasets.fetch",
    *(f"explore.{n}" for n in ("Explorer", "choice", "given", "slider", "toggle")),
}


def _road_files(inputs):
    edges, nodes = inputs.new_file(".csv"), inputs.new_file(".csv")
    g = inputs.graph
    roads = pd.DataFrame(g.get_edgelist(), columns=["from", "to"])
    roads.assign(length=g.es["length"]).to_csv(edges, index=False)
    pd.DataFrame({"lat": g.vs["lat"], "lon": g.vs["lon"]}).to_csv(nodes, index_label="id")
    return {"path": edges, "nodes": nodes}


def public_functions():
    """Map names to what users call, once each. Results' and errors' classes do no work."""
    found = {name: getattr(mnc, name) for name in mnc.__all__}
    for name, module in list(found.items()):
        if inspect.ismodule(module):
            found |= {f"{name}.{inner}": getattr(module, inner) for inner in module.__all__}
    chosen = {}
    for name, public in found.items():
        works = inspect.isfunction(public) or name in ARGUMENTS
        if works and name not in ELSEWHERE and public not in chosen.values():
            chosen[name] = public
    return chosen


def arguments(name, function, inputs):
    given = ARGUMENTS[name](inputs) if name in ARGUMENTS else {}
    for parameter in inspect.signature(function).parameters.values():
        required = parameter.default is parameter.empty and "VAR" not in parameter.kind.name
        if parameter.name == "seed":
            given["seed"] = 1
        elif (parameter.name == "graph" or required) and parameter.name not in given:
            given[parameter.name] = getattr(inputs, parameter.name)
    return given


def jobs():
    """Yield each row's label, and a function from inputs to the call to time."""
    for name, function in public_functions().items():
        option, values = VARIANTS.get(name, (None, [None]))
        for value in values:

            def prepare(inputs, name=name, function=function, extra={option: value}):  # noqa: B006
                given = arguments(name, function, inputs) | (extra if None not in extra else {})
                return lambda: _use(function(**given))

            yield f"{name}({value})" if option else name, prepare


def _use(result):
    """Draw a picture, and move each control of an explorer once, as a user would."""
    if isinstance(result, mnc.explore.Explorer):
        for control in result.controls.values():
            if hasattr(control, "options"):
                control.index = (control.index + 1) % len(control.options)
            elif hasattr(control, "max"):
                control.value = type(control.value)((control.value + control.max) / 2)
            if result.error and not isinstance(result.error, mnc.InputError):
                raise result.error
    elif hasattr(result, "figure"):
        result.figure.canvas.draw()
