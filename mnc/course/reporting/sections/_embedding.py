"""A node2vec embedding, tested on edges that it has not seen (chapter 6)."""

import importlib

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from threadpoolctl import threadpool_limits

from mnc import embeddings, plot
from mnc.core.graphs import largest_component
from mnc.core.notices import plural
from mnc.core.parts import ball, subgraph
from mnc.core.seeds import global_state_kept
from mnc.course.reporting._pictures import panels, svg
from mnc.course.reporting._section import DoesNotApply, Finding
from mnc.course.reporting._study import Study
from mnc.course.reporting._words import percent
from mnc.embeddings import LinkPrediction
from mnc.plot._drawing import group_colours, node_area

MIN_NODES, MAX_NODES, MAX_EDGES = 5, 100_000, 1_000_000
# Steps of all walks together: about three seconds.
STEPS, WALK_LENGTH = 3_500_000, 20
HIDDEN_SHARE, MIN_HIDDEN = 0.1, 20
DRAWN, MIN_TSNE_NODES = 1000, 50


def embedding(study: Study) -> Finding:
    """Embed the largest component, draw it, and test it by link prediction where that can work."""
    study.require_edges()
    g, nodes, notes = _component(study)
    n, m, rng = g.vcount(), g.ecount(), study.rng("embedding")
    # A spanning tree stays, so that every node keeps a place in the walks.
    hidden = int(min(HIDDEN_SHARE * m, (m - n + 1) / 2))
    tested = min(hidden, n * (n - 1) // 2 - m) >= MIN_HIDDEN
    seen = (
        embeddings.hide_edges(g, share=hidden / m, keep_connected=True, seed=rng) if tested else g
    )
    dim, walks = (
        16 if n > 100 else 4 if n < 20 else 8,
        int(np.clip(STEPS // (n * WALK_LENGTH), 5, 60)),
    )
    vectors = embeddings.node2vec(
        seen, dim=dim, walks=walks, walk_length=WALK_LENGTH, weight=study.weight, seed=rng
    )
    notes.append(
        f"node2vec learnt from {walks} walks of {WALK_LENGTH} nodes from each node"
        + ", which follow the weights" * bool(study.weight)
        + ". Longer training or another method may do better."
    )
    axes = panels(*[1.4, 1][: 1 + tested], height=4.4)
    drawn = np.sort(rng.permutation(n)[:DRAWN])
    if n > DRAWN:
        notes.append(f"The map shows {DRAWN:,} random nodes of these {n:,}.")
    with global_state_kept():
        importlib.import_module("sklearn.manifold")  # The limit below reaches only what is loaded.
    # Sums over several threads differ in their last digits, and t-SNE magnifies that.
    with threadpool_limits(1):
        caption = _map(axes[0], vectors.iloc[drawn], study.colours[nodes[drawn]], rng)
        result = (
            embeddings.predict_links(g, seen, vectors, non_edges="degree", seed=rng)
            if tested
            else None
        )
    text = f"node2vec places {n:,} nodes in {dim} dimensions."
    if result:
        headline, verdict = _verdict(result, hidden)
        _scores(axes[1], result)
        caption += " Right: the scores of hidden edges and of pairs with no edge."
        notes.append(
            "Pairs with no edge are drawn in proportion to degree, so that spotting hubs earns "
            "little. The hidden edges spare a spanning tree."
        )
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
        None,
        notes + study.ignored(direction=True, weights=False, isolated=False),
        f"mnc.embeddings.node2vec(g, dim=32{study.weight_option}, seed=1)",
    )


def _component(study: Study) -> tuple[ig.Graph, np.ndarray, list[str]]:
    """Return the connected graph to embed, its nodes' positions in the whole, and a note on it."""
    g, nodes = study.plain, study.kept
    if study.weight and 0 in g.es[study.weight]:  # No walk crosses an edge of weight 0.
        g = g.subgraph_edges(np.flatnonzero(g.es[study.weight]).tolist(), delete_vertices=False)
    part, which = largest_component(g), "the largest component"
    g, nodes = subgraph(g, part), nodes[part]
    if g.vcount() < MIN_NODES:
        raise DoesNotApply(
            f"The largest component has {plural(g.vcount(), 'node')}, too few to learn from."
        )
    if g.vcount() > MAX_NODES or g.ecount() > MAX_EDGES:
        part = ball(g, max_nodes=MAX_NODES, max_edges=MAX_EDGES)
        g, nodes = subgraph(g, part), nodes[part]
        which = "the part nearest to the best-connected node, to save time"
    whole = study.simple.vcount()
    note = f"The embedding covers {len(nodes):,} of the {whole:,} nodes: {which}."
    return g, nodes, [note] * (len(nodes) < whole)


def _map(ax: Axes, vectors: pd.DataFrame, colours: np.ndarray, rng: np.random.Generator) -> str:
    if len(vectors) >= MIN_TSNE_NODES:
        xy = embeddings.project(vectors, method="tsne", max_iter=400, seed=rng)
        how = "t-SNE, which keeps near neighbours but not larger distances"
    else:
        xy, how = embeddings.project(vectors, seed=rng), "their two principal components"
    area = np.clip(node_area(len(xy)), 16, 110)
    ax.scatter(xy[0], xy[1], area, group_colours(colours), edgecolors="white", linewidths=0.4)
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color="#D0D5DC")
    rest = " (grey for the smaller ones)" * bool((colours < 0).any())
    return f"Map: the nodes in the colours of their communities{rest}, flattened by {how}."


def _verdict(result: LinkPrediction, hidden: int) -> tuple[str, str]:
    pairs = min(hidden, int((~result.pairs["edge"]).sum()))
    # By guessing, the AUC of k edges against k non-edges has a variance of about 1/(6k).
    # Its mean is up to 0.55 on random graphs, where hiding an edge lowers the degrees at its ends.
    if result.auc < 0.55 + 3 / np.sqrt(6 * pairs):
        headline, meaning = "No clear skill at finding hidden edges", "That shows no clear skill."
    elif result.auc < 0.8:
        headline, meaning = "Finds hidden edges better than a guess", "So it caught some structure."
    else:
        headline, meaning = "Finds hidden edges well", "So it caught much of the structure."
    return f"{headline} (AUC {result.auc:.2f})", (
        f"As a test, {hidden:,} edges were hidden from it. A classifier on the coordinates ranks a "
        f"hidden edge above a pair with no edge {percent(result.auc)} of the time, where guessing "
        f"gets 50%. {meaning}"
    )


def _scores(ax: Axes, result: LinkPrediction) -> None:
    for edge, label, colour in [(False, "no edge", plot.GREY), (True, "hidden edge", plot.BLUE)]:
        chances = result.pairs["probability"][result.pairs["edge"] == edge]
        bins = 10 if len(chances) < 300 else 25
        ax.hist(chances, bins, range=(0, 1), color=colour, alpha=0.7, label=label)
    ax.set(xlabel="predicted chance of an edge", ylabel="pairs")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
