"""A node2vec embedding, tested on edges that it has not seen (chapter 6)."""

import importlib
from dataclasses import dataclass

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from threadpoolctl import threadpool_limits

from mnc import embeddings, plot
from mnc.core.graphs import largest_component
from mnc.core.notices import plural
from mnc.core.seeds import global_state_kept
from mnc.core.small_parts import ball, subgraph
from mnc.core.two_mode import sides_of
from mnc.embeddings import LinkPrediction
from mnc.plot.artists.graph import group_colours, node_area
from mnc.reporting._pictures import panels, svg
from mnc.reporting._section import DoesNotApply, Finding
from mnc.reporting._study import Study
from mnc.reporting._words import percent

MIN_NODES, MAX_NODES, MAX_EDGES = 5, 100_000, 1_000_000
# Steps of all walks together: about three seconds.
STEPS, WALK_LENGTH = 3_500_000, 20
HIDDEN_SHARE, MIN_HIDDEN = 0.1, 20
# A smaller gap between two AUCs is no finding.
CLOSE = 0.02
DRAWN, MIN_TSNE_NODES = 1000, 50


@dataclass(frozen=True)
class Trial:
    """An embedding of the `seen` part of a graph, from which so many edges were `hidden`."""

    g: ig.Graph
    seen: ig.Graph
    vectors: pd.DataFrame
    hidden: int
    tested: bool

    def test(self, rng: np.random.Generator) -> LinkPrediction | None:
        """Predict the hidden edges, if there are any."""
        if not self.tested:
            return None
        return embeddings.predict_links(
            self.g, self.seen, self.vectors, non_edges="degree", seed=rng
        )


def analyse(study: Study) -> Finding:
    """Embed the largest component, draw it, and test it by link prediction where that can work."""
    study.require_edges()
    g, nodes, notes = _component(study)
    n, rng = g.vcount(), study.rng("embedding")
    dim = 4 if n < 20 else 8 if n <= 100 else 16
    walks = int(np.clip(STEPS // (n * WALK_LENGTH), 5, 60))
    trial = _embed(g, study.weight, dim, walks, rng)
    vectors, hidden, tested = trial.vectors, trial.hidden, trial.tested
    following = ", which follow the weights" if study.weight else ""
    notes.append(
        f"node2vec learnt from {walks} walks of {WALK_LENGTH} nodes from each node{following}. "
        "Longer training or another method may do better."
    )
    widths = [1.4, 1] if tested else [1]
    axes = panels(*widths, height=4.4)
    drawn = np.sort(rng.permutation(n)[:DRAWN])
    if n > DRAWN:
        notes.append(f"The map shows {DRAWN:,} random nodes of these {n:,}.")
    with global_state_kept():
        importlib.import_module("sklearn.manifold")  # The limit below reaches only what is loaded.
    # Sums over several threads differ in their last digits, and t-SNE magnifies that.
    with threadpool_limits(1):
        caption = _map(axes[0], vectors.iloc[drawn], study.colours[nodes[drawn]], rng)
        result, control = trial.test(rng), None
        if result and study.projected:
            # Cliques are easy to complete, so skill must be measured against shuffled ones.
            copy = _affordable(subgraph(study.rewired[0], largest_component(study.rewired[0])))[0]
            control = _embed(copy, study.weight, dim, walks, rng).test(rng)
    text = f"node2vec places {n:,} nodes in {dim} dimensions."
    if result:
        headline, verdict = _verdict(result, hidden, control)
        verdict += _baselines(result, hidden, study.two_mode)
        _scores(axes[1], result)
        caption += " Right: the scores of hidden edges and of pairs with no edge."
        notes.append(
            "Pairs with no edge are drawn in proportion to degree, so that spotting hubs earns "
            "little. The degree product can even fall below 0.5, since hiding an edge lowers the "
            "degrees at its ends. The hidden edges spare a spanning tree."
        )
        if study.weight:
            notes.append("The test counts every hidden edge the same, whatever its weight.")
    else:
        lack = "edges to spare" if hidden < MIN_HIDDEN else "pairs without an edge"
        headline = "Drawn, but not tested"
        verdict = (
            f"The graph has too few {lack} for a test by predicting hidden edges, so take the "
            "map as a sketch."
        )
    return Finding(
        headline,
        f"{text} {verdict}",
        svg(axes[0]),
        caption,
        _table(result, study.two_mode) if result else None,
        notes + study.ignored(direction=True, weights=False, isolated=False),
        f"mnc.embeddings.node2vec(g, dim=32{study.weight_option}, seed=1)",
    )


def _embed(
    g: ig.Graph, weight: str | None, dim: int, walks: int, rng: np.random.Generator
) -> Trial:
    n, m, sides = g.vcount(), g.ecount(), sides_of(g)
    # A spanning tree stays, so that every node keeps a place in the walks.
    hidden = int(min(HIDDEN_SHARE * m, (m - n + 1) / 2))
    pairs = n * (n - 1) // 2 if sides is None else int(np.bincount(sides).prod())
    tested, seen = min(hidden, pairs - m) >= MIN_HIDDEN, g
    if tested:
        seen = embeddings.hide_edges(
            g, share=hidden / m, keep_connected=True, weight=weight, seed=rng
        )
    vectors = embeddings.node2vec(
        seen, dim=dim, walks=walks, walk_length=WALK_LENGTH, weight=weight, seed=rng
    )
    return Trial(g, seen, vectors, hidden, tested)


def _affordable(g: ig.Graph) -> tuple[ig.Graph, np.ndarray]:
    """Return as much of a connected graph as there is time for, and its nodes' positions."""
    if g.vcount() <= MAX_NODES and g.ecount() <= MAX_EDGES:
        return g, np.arange(g.vcount())
    part = ball(g, max_nodes=MAX_NODES, max_edges=MAX_EDGES)
    return subgraph(g, part), part


def _component(study: Study) -> tuple[ig.Graph, np.ndarray, list[str]]:
    """Return the connected graph to embed, its nodes' positions in the whole, and a note on it."""
    g, nodes = study.plain, study.kept
    part, which = largest_component(g), "the largest component"
    g, nodes = subgraph(g, part), nodes[part]
    if g.vcount() < MIN_NODES:
        raise DoesNotApply(
            f"The largest component has {plural(g.vcount(), 'node')}, too few to learn from."
        )
    g, part = _affordable(g)
    if len(part) < len(nodes):
        nodes = nodes[part]
        which = "the part nearest to the best-connected node, to save time"
    whole = study.simple.vcount()
    note = f"The embedding covers {len(nodes):,} of the {whole:,} nodes: {which}."
    return g, nodes, [note] if len(nodes) < whole else []


def _map(ax: Axes, vectors: pd.DataFrame, colours: np.ndarray, rng: np.random.Generator) -> str:
    if len(vectors) >= MIN_TSNE_NODES:
        xy = embeddings.project(vectors, method="tsne", max_iter=400, angle=0.8, seed=rng)
        how = "t-SNE, which keeps near neighbours but not larger distances"
    else:
        xy, how = embeddings.project(vectors, seed=rng), "their two principal components"
    area = np.clip(node_area(len(xy)), 16, 110)
    ax.scatter(xy[0], xy[1], area, group_colours(colours), edgecolors="white", linewidths=0.4)
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color="#D0D5DC")
    rest = " (grey for the smaller ones)" if (colours < 0).any() else ""
    return f"Map: the nodes in the colours of their communities{rest}, flattened by {how}."


def _verdict(
    result: LinkPrediction, hidden: int, control: LinkPrediction | None
) -> tuple[str, str]:
    pairs = min(hidden, int((~result.pairs["edge"]).sum()))
    # By guessing, the AUC of k edges against k non-edges has a variance of about 1/(6k).
    # Its mean is up to 0.55 on random graphs, where hiding an edge lowers the degrees at its ends.
    if result.auc < 0.55 + 3 / np.sqrt(6 * pairs):
        headline, meaning = "No clear skill at finding hidden edges", "That shows no clear skill."
    elif control and result.auc < control.auc + CLOSE + 2 * _error(result.auc, pairs):
        headline = "No clear skill beyond what any projection allows"
        meaning = (
            f"With shuffled memberships it gets {percent(control.auc)}, since a group's clique is "
            "easy to complete. So that shows no further structure."
        )
    elif result.auc < 0.8:
        headline, meaning = "Finds hidden edges better than a guess", "So it caught some structure."
    else:
        headline, meaning = "Finds hidden edges well", "So it caught much of the structure."
    return f"{headline} (AUC {result.auc:.2f})", (
        f"As a test, {hidden:,} edges were hidden from it. A classifier on the coordinates ranks a "
        f"hidden edge above a pair with no edge {percent(result.auc)} of the time, where guessing "
        f"gets 50%. {meaning}"
    )


def _error(auc: float, pairs: int) -> float:
    """Bound the standard error of a gap between two such AUCs."""
    return float(np.sqrt(2 * auc * (1 - auc) / pairs))


def _names(two_mode: bool) -> dict[str, str]:
    shared = "paths of three steps" if two_mode else "common neighbours"
    return {
        "common_neighbours": shared,
        "adamic_adar": "Adamic–Adar",
        "degree_product": "the degree product",
    }


def _baselines(result: LinkPrediction, hidden: int, two_mode: bool) -> str:
    name, auc = _names(two_mode)[str(result.baselines.idxmax())], result.baselines.max()
    best = f"ranking the same pairs by {name}, with no embedding, gets {percent(auc)}"
    margin = max(CLOSE, _error(max(auc, result.auc), hidden))
    if auc > result.auc + margin:
        return f" A simple score does better: {best}."
    if auc >= result.auc - margin:
        return f" A simple score does about as well: {best}."
    return f" The best simple score is lower: {best}."


def _table(result: LinkPrediction, two_mode: bool) -> pd.DataFrame:
    aucs = {"node2vec": result.auc, **result.baselines.rename(_names(two_mode))}
    return pd.DataFrame({"AUC": {name: f"{auc:.2f}" for name, auc in aucs.items()}}).rename_axis(
        "Pairs ranked by"
    )


def _scores(ax: Axes, result: LinkPrediction) -> None:
    chances = [result.pairs["probability"][result.pairs["edge"] == edge] for edge in (False, True)]
    bins = 10 if len(chances[1]) < 300 else 20
    labels = ["no edge", "hidden edge"]
    ax.hist(chances, bins, range=(0, 1), color=[plot.GREY, plot.BLUE], label=labels)
    ax.set(xlabel="predicted chance of an edge", ylabel="pairs")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
