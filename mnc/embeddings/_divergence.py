"""The global and local divergence scores of an embedding."""

from collections.abc import Mapping
from typing import Any, Literal

import pandas as pd

from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.core.notices import notice, plural, progress
from mnc.core.seeds import Seed
from mnc.core.threads import side_by_side
from mnc.core.vectors import coordinates
from mnc.embeddings.divergence_scorer import Divergence, Scorer

# Beyond this, several scores at once would take much memory, and be slow to interrupt.
SIDE_BY_SIDE_NODES = 2000


def divergence(
    graph: GraphLike,
    embedding: Any,
    communities: Any,
    *,
    variant: Literal["book", "reference"] = "book",
    landmarks: int | Literal["auto"] | None = "auto",
    internal_weight: float | None = None,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> Divergence:
    """Score an embedding by how well the geometric Chung-Lu model explains the graph (section 6.5).

    The model is fitted at α = 0.25, 0.5, …, 10, and each score is its own minimum over α. A search
    stops after five values without improvement. Direction is honoured, and repeats add up. Loops
    and isolated nodes are left out, with a notice. A complete graph has no local score (NaN).
    Section 6.5 of the lesson computes both scores from `edge_probabilities`.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    embedding
        A DataFrame or dict by node name, or an array in node order.
    communities
        A partition from a stable method such as ECG. Use the same one for every embedding.
    variant
        ``"book"`` has no loops, as in the text. ``"reference"`` follows the authors' program
        CGE.jl, which made the book's figures: it allows loops and adds 1 to every count. Its loops
        pass for edges inside communities, so that pure noise gets a good global score.
    landmarks
        Fit the model to about this many groups of nearby nodes, and at least four per community.
        None fits it to every node; ``"auto"`` does so up to 3,000 nodes, and then takes 4√n.
    internal_weight
        Compare the edges inside communities and those between them separately, and give the first
        divergence this share of the global score. By default they form one distribution.
    weight
        Edge attribute holding strengths, which then replace degrees and edge counts.
        The default is ``"weight"`` if the graph has it. None ignores weights.
    seed
        An int or a NumPy Generator. It draws the 50,000 non-edges of the local score, if the graph
        has more pairs than that.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> drawn = mnc.embeddings.divergence(karate, mnc.plot.layout(karate), "community")
    >>> noise = np.random.default_rng(1).normal(size=(34, 2))
    >>> random = mnc.embeddings.divergence(karate, noise, "community")
    >>> drawn.global_score < random.global_score, drawn.local_score < random.local_score
    (True, True)
    """
    scorer = Scorer(graph, communities, variant, landmarks, internal_weight, weight, seed)
    return scorer.score(embedding)


def divergence_table(
    graph: GraphLike,
    embeddings: Mapping[Any, Any],
    communities: Any,
    *,
    variant: Literal["book", "reference"] = "book",
    landmarks: int | Literal["auto"] | None = "auto",
    internal_weight: float | None = None,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> pd.DataFrame:
    """Score several embeddings against one partition and one sample of non-edges (Figure 6.4).

    Parameters
    ----------
    embeddings
        Embeddings by name.
    graph, communities, variant, landmarks, internal_weight, weight, seed
        As for `divergence`.

    Returns
    -------
    pandas.DataFrame
        A row per embedding: both scores, their α, and ``global_ratio`` and ``local_ratio``, each
        score over the best one after adding ε = 10⁻⁶ to both. If the model cannot be fitted to some
        of the embeddings, their rows are NaN, with a notice.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> layouts = {"springs": mnc.plot.layout(karate), "circle": karate.layout_circle()}
    >>> table = mnc.embeddings.divergence_table(karate, layouts, "community")
    >>> table["local_ratio"].idxmin()
    'springs'
    """
    scorer = Scorer(graph, communities, variant, landmarks, internal_weight, weight, seed)
    if not isinstance(embeddings, Mapping) or not embeddings:
        raise InputError("embeddings must be a dict from names to embeddings, and not empty.")

    def score(embedding: Any) -> Divergence | InputError:
        points = coordinates(scorer.g, embedding)
        try:
            return scorer.score(points)
        except InputError as refusal:
            return refusal

    each: Any = side_by_side if scorer.g.vcount() <= SIDE_BY_SIDE_NODES else map
    found = list(progress(each(score, [*embeddings.values()]), "Embeddings", total=len(embeddings)))
    rows = [vars(x) if isinstance(x, Divergence) else {} for x in found]
    refusals = {k: x for k, x in zip(embeddings, found, strict=True) if isinstance(x, InputError)}
    if refusals:
        name, reason = next(iter(refusals.items()))
        if len(refusals) == len(rows):
            raise reason
        notice(f"No scores for {plural(len(refusals), 'embedding')}, such as {name!r}. {reason}")
    columns = ["global_score", "local_score", "global_alpha", "local_alpha"]
    table = pd.DataFrame(rows, index=pd.Index(list(embeddings)), columns=columns)
    for kind in ("global", "local"):
        shifted = table[f"{kind}_score"] + 1e-6
        table[f"{kind}_ratio"] = shifted / shifted.min()
    return table
