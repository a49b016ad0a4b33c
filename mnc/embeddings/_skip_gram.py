"""The skip-gram model, which node2vec, DeepWalk, LINE and Graph2Vec all train."""

import functools
import heapq
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.errors import InputError
from mnc.core.jit import kernel
from mnc.core.jit.draws import below
from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator, kernel_state
from mnc.core.vectors import dimension

Pairs = tuple[np.ndarray, np.ndarray]

FIRST_RATE, LAST_RATE = 0.025, 0.0001
NOISE_POWER = 0.75
MAX_NEGATIVES, MAX_WINDOW, MAX_EPOCHS = 50, 1000, 100_000
# Successive pairs with one source share their noise, which then counts once for each of them.
# The gradient keeps its mean at a third of the cost. Standing for more draws than this, the noise
# would make the steps overshoot.
MAX_SHARED_DRAWS = 50
PAIRS_PER_BATCH = 500_000
PRODUCTS_PER_CALL = 200_000_000
LOGIT_LIMIT, LOGIT_STEPS = 8, 128
LOGISTIC = 1 / (
    1 + np.exp(LOGIT_LIMIT - np.arange(2 * LOGIT_LIMIT * LOGIT_STEPS + 1) / LOGIT_STEPS)
)
LOGISTIC = LOGISTIC.astype(np.float32)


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

    With walks for sentences, the words are nodes.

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
                yield _window_pairs(text, first, min(first + size, len(text)), window, state)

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
        fit, model = _fit_tree, huffman_tree(counts)
    else:
        fit, model = _fit_noise, (_noise_table(counts), negatives, kernel_state(rng))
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


@kernel
def _window_pairs(text: np.ndarray, first: int, stop: int, window: int, state: np.ndarray) -> Pairs:
    pairs, count = np.empty((2, 2 * window * (stop - first)), np.int32), 0
    for centre in range(first, stop):
        if text[centre] < 0:
            continue
        radius = 1 + below(state, window)
        for way in (-1, 1):
            for distance in range(1, radius + 1):
                other = centre + way * distance
                if other < 0 or other >= len(text) or text[other] < 0:
                    break
                pairs[0, count], pairs[1, count] = text[centre], text[other]
                count += 1
    return pairs[0, :count], pairs[1, :count]


# Sums may be reordered, so that they use vector instructions. Unsigned indices skip a sign check.
@functools.partial(kernel, fastmath={"reassoc", "contract", "nsz"})
def _descend(
    source: np.ndarray, target: np.ndarray, tail: int, rows: np.ndarray, work: np.ndarray, size: int
) -> None:
    """Take one step of logistic regression. `work` holds the rows' labels, then their rates."""
    i, dim = np.uint64(tail), np.uint64(source.shape[1])
    for r in range(size):
        j, logit = np.uint64(rows[r]), np.float32(0)
        for d in range(dim):
            logit += source[i, d] * target[j, d]
        logit = logit if logit > np.float32(-LOGIT_LIMIT) else np.float32(-LOGIT_LIMIT)
        logit = logit if logit < np.float32(LOGIT_LIMIT) else np.float32(LOGIT_LIMIT)
        place = np.uint64(
            np.int32(logit * np.float32(LOGIT_STEPS) + np.float32(LOGIT_LIMIT * LOGIT_STEPS + 0.5))
        )
        work[1, r] *= work[0, r] - LOGISTIC[place]
    for r in range(size):
        j, step = np.uint64(rows[r]), work[1, r]
        for d in range(dim):
            s, t = source[i, d], target[j, d]
            target[j, d] = t + step * s
            source[i, d] = s + step * t


@kernel
def _fit_noise(
    source: np.ndarray,
    target: np.ndarray,
    tails: np.ndarray,
    heads: np.ndarray,
    rates: np.ndarray,
    noise: np.ndarray,
    negatives: int,
    state: np.ndarray,
) -> None:
    longest = MAX_SHARED_DRAWS // negatives
    rows = np.empty(longest + negatives, np.int32)
    work, first = np.empty((2, len(rows)), np.float32), 0
    while first < len(tails):
        tail, rate, run = tails[first], rates[first], 0
        while run < longest and first + run < len(tails) and tails[first + run] == tail:
            rows[run], work[0, run], work[1, run] = heads[first + run], 1, rate
            run += 1
        for r in range(run, run + negatives):
            rows[r], work[0, r], work[1, r] = noise[below(state, len(noise))], 0, run * rate
        _descend(source, target, tail, rows, work, run + negatives)
        first += run


@kernel
def _fit_tree(
    source: np.ndarray,
    target: np.ndarray,
    tails: np.ndarray,
    heads: np.ndarray,
    rates: np.ndarray,
    parent: np.ndarray,
    side: np.ndarray,
) -> None:
    leaves = len(target)
    rows, work = np.empty(leaves, np.int32), np.empty((2, leaves), np.float32)
    for i in range(len(tails)):
        node, depth = np.int64(heads[i]), 0
        while parent[node] >= 0:
            rows[depth], work[0, depth], work[1, depth] = (
                parent[node] - leaves,
                side[node],
                rates[i],
            )
            node, depth = parent[node], depth + 1
        _descend(source, target, tails[i], rows, work, depth)
