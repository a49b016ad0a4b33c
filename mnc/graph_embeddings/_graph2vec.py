"""Graph2Vec: each graph's vector learns to predict the graph's words."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mnc.core.arguments import integer, number
from mnc.core.graph_lists import Graphs
from mnc.core.seeds import Seed, generator
from mnc.embeddings.skip_gram_training import MAX_EPOCHS, Pairs, train_on_pairs
from mnc.graph_embeddings._union import Union
from mnc.graph_embeddings.weisfeiler_lehman import common_words


def graph2vec(
    graphs: Graphs,
    *,
    dim: int = 64,
    rounds: int = 2,
    labels: str | None = None,
    edge_labels: str | None = None,
    epochs: int = 100,
    min_count: int = 5,
    thinning: float = 1e-4,
    negatives: int = 5,
    seed: Seed = None,
) -> pd.DataFrame:
    """Embed graphs as documents whose words are rooted subgraphs (section 9.2).

    The words come from `wl_words`, and the training is skip-gram with the graph in place of the
    central word (PV-DBOW). Compare the vectors by their cosine. Edge weights are ignored.

    Parameters
    ----------
    graphs, rounds, labels, edge_labels
        As for `wl_words`.
    dim
        Number of columns.
    epochs
        Passes over the collection.
    min_count
        Leave out words that occur less often in the whole collection.
    thinning
        The threshold t. In each pass, a word with the share f of all occurrences is kept with
        chance √(t/f) + t/f. It is raised as needed to keep a fifth of them; 1 keeps all.
    negatives
        Noise words set against each true one.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> graphs = [ig.Graph.Ring(30), ig.Graph.Ring(40), ig.Graph.Star(30), ig.Graph.Star(30)]
    >>> alike = mnc.graph_embeddings.graph2vec(graphs, dim=8, seed=1).T.corr()
    >>> int(alike[0].drop(0).idxmax())
    1
    """
    epochs, rng = integer("epochs", epochs, at_least=1, at_most=MAX_EPOCHS), generator(seed)
    thinning = number("thinning", thinning, above=0, at_most=1)
    union = Union(graphs)
    counts = common_words(union, rounds, labels, edge_labels, min_count)
    totals, cells = counts.sum(axis=0), counts.tocoo()
    owners, words = (ends.repeat(cells.data.astype(np.int64)) for ends in cells.coords)
    chances = _keep_chances(totals / totals.sum(), thinning)[words]

    def batches() -> Iterator[Pairs]:
        for _ in range(epochs):
            kept = rng.permutation(np.flatnonzero(rng.random(len(words)) < chances))
            yield owners[kept], words[kept]

    vectors = train_on_pairs(
        batches(),
        epochs,
        sources=len(union.index),
        counts=totals,
        dim=dim,
        negatives=negatives,
        seed=rng,
    )
    vectors[counts.sum(axis=1) == 0] = 0
    return pd.DataFrame(vectors.astype(float), index=union.index)


def _keep_chances(shares: np.ndarray, threshold: float) -> np.ndarray:
    # With few distinct words all are frequent, and the usual threshold would leave none to learn.
    while True:
        chances = np.minimum(1, np.sqrt(threshold / shares) + threshold / shares)
        if chances @ shares >= 0.2:
            return chances
        threshold *= 1.1
