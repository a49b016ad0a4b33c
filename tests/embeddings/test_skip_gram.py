import igraph as ig
import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.special import expit
from sklearn.metrics import roc_auc_score

import mnc
from mnc.core.seeds import kernel_state
from mnc.embeddings._kernels.skip_gram import fit_noise, fit_tree, window_pairs
from mnc.embeddings.skip_gram_training import _noise_table, huffman_tree


@pytest.mark.parametrize("shared", [False, True])
def test_negative_sampling_learns_the_log_odds_of_data_against_noise(shared):
    """Levy and Goldberg: the optimum has s·t = ln(p(t | s) / (negatives × noise(t)))."""
    rng, chances = np.random.default_rng(1), np.array([0.1, 0.3, 0.6])
    sources = np.zeros(200_000, int) if shared else np.arange(200_000) % 2
    source, target = np.full((2, 4), 0.5, np.float32), np.zeros((3, 4), np.float32)
    words = rng.choice(3, len(sources), p=chances).astype(np.int32)
    rates = np.linspace(0.01, 0, len(sources), dtype=np.float32)
    noise = _noise_table(np.array([1, 16, 81]))
    fit_noise(source, target, sources.astype(np.int32), words, rates, noise, 2, kernel_state(1))
    odds = chances / (2 * np.array([1, 8, 27]) / 36)
    assert target @ source[0] == pytest.approx(np.log(odds), abs=0.1)


def test_the_hierarchical_softmax_learns_the_words_chances():
    rng, chances = np.random.default_rng(1), np.array([0.1, 0.2, 0.3, 0.4])
    source, target = np.full((1, 4), 0.5, np.float32), np.zeros((4, 4), np.float32)
    words = rng.choice(4, 100_000, p=chances).astype(np.int32)
    parent, side = huffman_tree(np.array([4, 1, 2, 9]))
    rates = np.linspace(0.01, 0, len(words), dtype=np.float32)
    fit_tree(source, target, 0 * words, words, rates, parent, side)
    right = expit(target @ source[0])

    def chance(node):
        if parent[node] < 0:
            return 1
        return abs(1 - side[node] - right[parent[node] - 4]) * chance(parent[node])

    assert [chance(leaf) for leaf in range(4)] == pytest.approx(chances, abs=0.02)


def test_the_window_weighs_near_words_more_and_stops_at_the_sentence_end():
    text = np.tile(np.array([0, 1, 2, 3, 4, -1], np.int32), 6000)
    tails, heads = window_pairs(text, 0, len(text), 3, np.ones(1, np.uint64))
    shares = np.bincount(heads[tails == 0], minlength=5) / 6000
    assert shares == pytest.approx([0, 1, 2 / 3, 1 / 3, 0], abs=0.02)


def test_huffman_codes_have_the_textbook_lengths():
    parent, side = huffman_tree(np.array([45, 13, 12, 16, 9, 5]))

    def code(node):
        return "" if parent[node] < 0 else code(parent[node]) + str(int(side[node]))

    assert [code(leaf) for leaf in range(6)] == ["0", "101", "100", "111", "1101", "1100"]


@pytest.mark.parametrize("method", ["node2vec", "deepwalk", "line", "sdne"])
def test_training_finds_planted_communities(method):
    with mnc.seeded(1):
        g = ig.Graph.SBM(0.4 * np.eye(4) + 0.01, [25] * 4)
    x = getattr(mnc.embeddings, method)(g, dim=8, seed=1)
    assert roc_auc_score(pdist(np.arange(100)[:, None] // 25) > 0, pdist(x)) > 0.97


def test_a_hub_in_every_pair_does_not_blow_training_up():
    x = mnc.embeddings.node2vec(ig.Graph.Star(100), dim=4, walks=3, window=20, negatives=50, seed=1)
    assert np.abs(x).max(axis=None) < 100


@pytest.mark.parametrize("sentences", ["some words", ["some", "words"], [], [["one", "one"]], 3])
def test_what_is_no_text_is_refused(sentences):
    with pytest.raises(mnc.InputError, match="words"):
        mnc.embeddings.skip_gram(sentences)
