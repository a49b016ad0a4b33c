"""The gradient steps of skip-gram, on pairs of a source (the tail) and its target (the head)."""

import functools

import numpy as np
from scipy import special

from mnc.core.jit import kernel
from mnc.core.jit.draws import below

# Successive pairs with one source share their noise, which then counts once for each of them.
# The gradient keeps its mean at a third of the cost. Standing for more draws than this, the noise
# would make the steps overshoot.
MAX_SHARED_DRAWS = 50
# The logistic function is looked up in a table, from -LOGIT_LIMIT to LOGIT_LIMIT.
LOGIT_LIMIT, LOGIT_STEPS = 8, 128
LOGITS = np.linspace(-LOGIT_LIMIT, LOGIT_LIMIT, 2 * LOGIT_LIMIT * LOGIT_STEPS + 1)
LOGISTIC = special.expit(LOGITS).astype(np.float32)
# The two rows of `work`: whether each target is a true one, and the size of its step.
LABEL, STEP = 0, 1


@kernel
def window_pairs(
    text: np.ndarray, first: int, stop: int, window: int, state: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Pair each word with those in a window of random radius, within its sentence."""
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
    """Take one step of logistic regression, of a source against the first `size` of `rows`."""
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
        work[STEP, r] *= work[LABEL, r] - LOGISTIC[place]
    for r in range(size):
        j, step = np.uint64(rows[r]), work[STEP, r]
        for d in range(dim):
            s, t = source[i, d], target[j, d]
            target[j, d] = t + step * s
            source[i, d] = s + step * t


@kernel
def fit_noise(
    source: np.ndarray,
    target: np.ndarray,
    tails: np.ndarray,
    heads: np.ndarray,
    rates: np.ndarray,
    noise: np.ndarray,
    negatives: int,
    state: np.ndarray,
) -> None:
    """Train by negative sampling. `noise` lists each target as often as it is to be drawn."""
    longest = MAX_SHARED_DRAWS // negatives
    rows = np.empty(longest + negatives, np.int32)
    work, first = np.empty((2, len(rows)), np.float32), 0
    while first < len(tails):
        tail, rate, run = tails[first], rates[first], 0
        while run < longest and first + run < len(tails) and tails[first + run] == tail:
            rows[run], work[LABEL, run], work[STEP, run] = heads[first + run], 1, rate
            run += 1
        for r in range(run, run + negatives):
            rows[r] = noise[below(state, len(noise))]
            work[LABEL, r], work[STEP, r] = 0, run * rate
        _descend(source, target, tail, rows, work, run + negatives)
        first += run


@kernel
def fit_tree(
    source: np.ndarray,
    target: np.ndarray,
    tails: np.ndarray,
    heads: np.ndarray,
    rates: np.ndarray,
    parent: np.ndarray,
    side: np.ndarray,
) -> None:
    """Train by the hierarchical softmax: learn each turn on the way from a leaf to the root."""
    leaves = len(target)
    rows, work = np.empty(leaves, np.int32), np.empty((2, leaves), np.float32)
    for i in range(len(tails)):
        node, depth = np.int64(heads[i]), 0
        while parent[node] >= 0:
            rows[depth] = parent[node] - leaves
            work[LABEL, depth], work[STEP, depth] = side[node], rates[i]
            node, depth = parent[node], depth + 1
        _descend(source, target, tails[i], rows, work, depth)
