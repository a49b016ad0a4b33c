"""Weisfeiler-Lehman relabelling, which turns a graph into a document of words."""

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arguments import integer
from mnc.core.errors import InputError
from mnc.core.graph_lists import Graphs
from mnc.core.notices import notice, plural
from mnc.core.seeds import Seed, global_state_kept, integer_seed
from mnc.core.vectors import dimension
from mnc.graph_embeddings._union import Union

MAX_ROUNDS = 100
MAX_KERNEL_GRAPHS = 15_000
KERNEL_ROWS = 500


def wl_words(
    graphs: Graphs, *, rounds: int = 2, labels: str | None = None, edge_labels: str | None = None
) -> pd.DataFrame:
    """Name the neighbourhood of every node, ring by ring (section 9.2).

    In round 0 a node's word is its label. In each later round it gets a new word for the pair
    (its word, the multiset of its neighbours' words). One dictionary serves all the graphs. In-
    and out-neighbours are kept apart, loops and repeats count, and edge weights are ignored.

    Parameters
    ----------
    graphs
        A list or dict of igraph or networkx graphs.
    rounds
        How many times to relabel.
    labels
        Node attribute holding the first words, such as ``"atom"``. By default they are the degrees.
    edge_labels
        Edge attribute holding kinds of edge, such as bonds, that tell neighbours apart.

    Returns
    -------
    pandas.DataFrame
        A row per (graph, node) and a column per round. Words are numbered from 0 in each round.

    Examples
    --------
    >>> words = mnc.graph_embeddings.wl_words([ig.Graph.Formula("a-b-c-d-e")], rounds=1)
    >>> words["round_0"].tolist(), words["round_1"].tolist()
    ([0, 1, 1, 1, 0], [0, 1, 2, 1, 0])
    """
    union = Union(graphs)
    words = relabel(union, rounds, labels, edge_labels)
    # With numbers for columns, words.loc[0, 1] could mean a round or a node.
    columns = [f"round_{r}" for r in range(len(words))]
    return pd.DataFrame(words.T, index=union.node_index(), columns=columns)


def wl_kernel(
    graphs: Graphs,
    *,
    rounds: int = 2,
    labels: str | None = None,
    edge_labels: str | None = None,
    normalize: bool = True,
) -> pd.DataFrame:
    """Measure how alike graphs are by the words that they share (sections 6.6 and 9.2).

    The kernel of two graphs is the dot product of their word counts over all rounds. Pass it to
    ``sklearn.svm.SVC(kernel="precomputed")``. Edge weights are ignored. The lesson counts the words
    in plain Python, as ``document`` in its section 9.2.

    Parameters
    ----------
    graphs, rounds, labels, edge_labels
        As for `wl_words`; at most 15,000 graphs.
    normalize
        Give the cosine of the counts, from 0 to 1, so that large graphs do not dominate.

    Examples
    --------
    A hexagon and two triangles look the same to the method:

    >>> graphs = [ig.Graph.Ring(6), ig.Graph.Ring(3) * 2, ig.Graph.Ring(6, circular=False)]
    >>> mnc.graph_embeddings.wl_kernel(graphs).loc[0].round(2).tolist()
    [1.0, 1.0, 0.52]
    """
    union = Union(graphs)
    if len(union.index) > MAX_KERNEL_GRAPHS:
        raise InputError(
            f"The kernel has an entry for every pair, and takes at most {MAX_KERNEL_GRAPHS:,} "
            "graphs. Use wl_embedding, which gives a vector for each."
        )
    counts = word_counts(union, relabel(union, rounds, labels, edge_labels))
    if normalize:
        counts = (counts / sparse.linalg.norm(counts, axis=1)[:, None]).tocsr()
    kernel, by_word = np.empty((len(union.index),) * 2), counts.T.tocsr()
    for first in range(0, len(kernel), KERNEL_ROWS):
        rows = slice(first, first + KERNEL_ROWS)
        kernel[rows] = (counts[rows] @ by_word).toarray()
    return pd.DataFrame(kernel, index=union.index, columns=union.index.rename(None), copy=False)


def wl_embedding(
    graphs: Graphs,
    *,
    dim: int = 64,
    rounds: int = 2,
    labels: str | None = None,
    edge_labels: str | None = None,
    min_count: int = 5,
    seed: Seed = None,
) -> pd.DataFrame:
    """Embed graphs by TF-IDF and an SVD of their word counts (section 9.2).

    This uses the words of `graph2vec` without its training, and takes a fraction of the time.
    Edge weights are ignored.

    Parameters
    ----------
    graphs, rounds, labels, edge_labels
        As for `wl_words`.
    dim
        Number of columns. Any beyond the number of graphs or of words are zero.
    min_count
        Leave out words that occur less often in the whole collection.
    seed
        An int or a NumPy Generator, for the randomised SVD.

    Examples
    --------
    >>> graphs = {"ring": ig.Graph.Ring(9), "longer": ig.Graph.Ring(20), "star": ig.Graph.Star(9)}
    >>> vectors = mnc.graph_embeddings.wl_embedding(graphs, dim=2, seed=1)
    >>> (vectors @ vectors.loc["ring"]).abs().round(2).to_dict()
    {'ring': 1.0, 'longer': 1.0, 'star': 0.0}
    """
    with global_state_kept():
        from sklearn.feature_extraction.text import TfidfTransformer
        from sklearn.utils.extmath import randomized_svd

    union = Union(graphs)
    vectors = np.zeros((len(union.index), dimension(dim, len(union.index))))
    counts = common_words(union, rounds, labels, edge_labels, min_count)
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    rank = min(vectors.shape[1], *counts.shape)
    left, sizes, _ = randomized_svd(weighted, rank, random_state=integer_seed(seed))
    vectors[:, :rank] = left * sizes
    return pd.DataFrame(vectors, index=union.index)


def relabel(union: Union, rounds: int, labels: str | None, edge_labels: str | None) -> np.ndarray:
    """Return the words of all nodes, with a row per round."""
    rounds = integer("rounds", rounds, at_most=MAX_ROUNDS)
    hearers, speakers = np.r_[union.edges, union.edges[:, ::-1]].T
    bonds = np.zeros(len(union.edges), np.int64)
    if edge_labels is not None:
        bonds = _numbered(union, "edge", edge_labels, "edge_labels")
    arcs = union.directed[union.edge_owner]
    ways = np.r_[3 * bonds + arcs, 3 * bonds + 2 * arcs]
    if labels is None:
        words = [pd.factorize(np.bincount(hearers, minlength=union.n))[0]]
    else:
        words = [_numbered(union, "node", labels, "labels")]
    # A sum of random 64-bit tags identifies a multiset: two collide with chance about 2⁻⁶⁰.
    tags = np.random.default_rng(0)
    for _ in range(rounds):
        messages, kinds = pd.factorize(ways * union.n + words[-1][speakers])
        sums = tags.integers(2**64, size=union.n, dtype=np.uint64)[words[-1]]
        np.add.at(sums, hearers, tags.integers(2**64, size=len(kinds), dtype=np.uint64)[messages])
        words.append(pd.factorize(sums)[0])
    return np.array(words)


def _numbered(union: Union, kind: str, attribute: str, option: str) -> np.ndarray:
    values = pd.Series(union.values(kind, attribute, option), dtype=object)
    try:
        numbers = pd.factorize(values)[0]
    except TypeError:
        raise InputError(f"The {kind} attribute {attribute!r} must hold text or numbers.") from None
    if (numbers < 0).any():
        raise InputError(f"The {kind} attribute {attribute!r} has missing values. Fill them.")
    return numbers


def word_counts(union: Union, words: np.ndarray) -> sparse.csr_array:
    """Count the words of each graph. Each round has its own columns."""
    offsets = np.r_[0, (words.max(axis=1) + 1).cumsum()]
    cells = np.tile(union.owner, len(words)), (words + offsets[:-1, None]).ravel()
    return sparse.csr_array((np.ones(words.size), cells))


def common_words(
    union: Union, rounds: int, labels: str | None, edge_labels: str | None, min_count: int
) -> sparse.csr_array:
    """Count the words that occur often enough, and say if a graph is left with none."""
    min_count = integer("min_count", min_count, at_least=1)
    counts = word_counts(union, relabel(union, rounds, labels, edge_labels))
    counts = counts[:, np.flatnonzero(counts.sum(axis=0) >= min_count)]
    if counts.shape[1] < 2:
        raise InputError(
            f"Fewer than two words occur {min_count} times. Lower min_count, or add graphs."
        )
    if silent := int((counts.sum(axis=1) == 0).sum()):
        notice(
            f"The embedding has zeros for {plural(silent, 'graph')} with only rare words. "
            "Lower min_count to keep them."
        )
    return counts
