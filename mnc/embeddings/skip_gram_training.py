"""The skip-gram model, which node2vec, DeepWalk, LINE and Graph2Vec all train."""

import heapq
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.errors import InputError
from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator, kernel_state
from mnc.core.vectors import dimension
from mnc.embeddings._kernels.skip_gram import fit_noise, fit_tree, window_pairs

Pairs = tuple[np.ndarray, np.ndarray]

FIRST_RATE, LAST_RATE = 0.025, 0.0001
NOISE_POWER = 0.75
MAX_NEGATIVES, MAX_WINDOW, MAX_EPOCHS = 50, 1000, 100_000
PAIRS_PER_BATCH = 500_000
PRODUCTS_PER_CALL = 200_000_000


def skip_gram(
    sentences: Iterable[Iterable[Hashable]],
    *,
    dim: int = 32,
    window: int = 5,
    epochs: int = 1,
    negatives: int = 5,
    hierarchical: bool = False,
    seed: Seed = None,
) -> pd.DataFrame:
    """Learn a vector for each word from the words around it: Word2Vec (section 6.4).

    With walks for sentences, the words are nodes. Section 6.4 of the lesson trains the same model
    in a plain loop.

    Parameters
    ----------
    sentences
        Lists of words, such as the result of `random_walks`.
    dim
        Number of columns.
    window
        Each word predicts those up to r places away, with r drawn from 1 to `window`.
    epochs
        Passes over the sentences.
    negatives
        Noise words set against each pair, drawn in proportion to frequency^0.75.
    hierarchical
        Use the hierarchical softmax, on a Huffman tree, in place of negative sampling.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.DataFrame
        A row per word, in order of first appearance.

    Examples
    --------
    >>> sentences = [["cats", "purr"], ["kittens", "purr"], ["dogs", "bark"]] * 300
    >>> similar = mnc.embeddings.skip_gram(sentences, dim=8, epochs=5, seed=1).T.corr()
    >>> similar["cats"].drop("cats").idxmax()
    'kittens'
    """
    sentences = list(sentences) if isinstance(sentences, Iterable) else []
    if not sentences or not all(map(pd.api.types.is_list_like, sentences)):
        raise InputError("sentences must be lists of words, as in [['a', 'b'], ['b', 'c']].")
    position: dict[Hashable, int] = {}
    text = []
    for sentence in sentences:
        text += [position.setdefault(word, len(position)) for word in sentence] + [-1]
    vectors = train_on_text(
        np.array(text, np.int32),
        len(position),
        dim=dim,
        window=window,
        epochs=epochs,
        negatives=negatives,
        hierarchical=hierarchical,
        seed=seed,
    )
    words = pd.Index(list(position), name="word", tupleize_cols=False)
    return pd.DataFrame(vectors.astype(float), index=words)


def train_on_text(
    text: np.ndarray,
    words: int,
    *,
    dim: int,
    window: int = 5,
    epochs: int = 1,
    negatives: int = 5,
    hierarchical: bool = False,
    seed: Seed = None,
) -> np.ndarray:
    """Do the work of `skip_gram` on a flat int32 array of words, where -1 ends a sentence."""
    window = integer("window", window, at_least=1, at_most=MAX_WINDOW)
    epochs = integer("epochs", epochs, at_least=1, at_most=MAX_EPOCHS)
    rng, size = generator(seed), PAIRS_PER_BATCH // (2 * window)
    state, firsts = kernel_state(rng), range(0, len(text), size)
    counts = np.zeros(words + 1)
    np.add.at(counts, text, 1.0)
    if words < 2:
        raise InputError("Skip-gram needs at least two different words.")

    def batches() -> Iterator[Pairs]:
        for _ in range(epochs):
            for first in firsts:
                yield window_pairs(text, first, min(first + size, len(text)), window, state)

    return train_on_pairs(
        batches(),
        epochs * len(firsts),
        sources=words,
        counts=counts[:-1],
        dim=dim,
        negatives=negatives,
        hierarchical=hierarchical,
        seed=rng,
    )


def train_on_pairs(
    batches: Iterable[Pairs],
    batch_count: int,
    *,
    sources: int,
    counts: np.ndarray,
    dim: int,
    negatives: int = 5,
    hierarchical: bool = False,
    tied: bool = False,
    seed: Seed = None,
) -> np.ndarray:
    """Learn source vectors that predict their targets, such as documents that predict words.

    A batch is two arrays of positions: sources (below `sources`) and their targets (below
    ``len(counts)``, the targets' frequencies). The rate falls linearly over the `batch_count`
    batches. With `tied`, a source and the target of the same number share one vector.
    """
    dim = dimension(dim, max(sources, len(counts)))
    negatives = integer("negatives", negatives, at_least=1, at_most=MAX_NEGATIVES)
    rng = generator(seed)
    source = (2 * rng.random((sources, dim), np.float32) - 1) / np.float32(dim)
    target = source if tied else np.zeros((len(counts), dim), np.float32)
    model: tuple[Any, ...]
    if hierarchical:
        fit, model = fit_tree, huffman_tree(counts)
    else:
        fit, model = fit_noise, (_noise_table(counts), negatives, kernel_state(rng))
    size = PRODUCTS_PER_CALL // ((dim + 32) * (negatives + 10))
    for done, batch in enumerate(progress(batches, "training", total=batch_count)):
        tails, heads = (np.ascontiguousarray(ends, np.int32) for ends in batch)
        shares = (done + np.linspace(0, 1, len(tails), dtype=np.float32)) / batch_count
        rates = FIRST_RATE + (LAST_RATE - FIRST_RATE) * shares
        for first in range(0, len(tails), size):
            piece = slice(first, first + size)
            fit(source, target, tails[piece], heads[piece], rates[piece], *model)
    return source


def _noise_table(counts: np.ndarray) -> np.ndarray:
    """List each target about as often as it should be drawn."""
    size, total = 16 * len(counts) + 4096, np.cumsum(np.asarray(counts, float) ** NOISE_POWER)
    return np.searchsorted(total, (np.arange(size) + 0.5) / size * total[-1]).astype(np.int32)


def huffman_tree(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each tree node's parent (-1 for the root) and side. The leaves come first."""
    leaves = len(counts)
    parent, side = np.full(2 * leaves - 1, -1), np.zeros(2 * leaves - 1, np.float32)
    heap = sorted(zip(counts.tolist(), range(leaves), strict=True))
    for inner in range(leaves, 2 * leaves - 1):
        (light, left), (heavy, right) = heapq.heappop(heap), heapq.heappop(heap)
        parent[left], parent[right], side[right] = inner, inner, 1
        heapq.heappush(heap, (light + heavy, inner))
    return parent, side
