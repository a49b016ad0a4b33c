"""Divergence scores that the book plots and does not print."""

import pytest

from mnc import embeddings

HOPE_OPTIONS = {
    "katz": {"measure": "katz", "alpha": 0.01},
    "ppr": {"measure": "pagerank", "alpha": 0.5},
    "cn": {"measure": "common_neighbours"},
    "aa": {"measure": "adamic_adar"},
}


def scores(g, name, variant):
    method, *measure, dim = name.split("_")
    if method == "hope":
        points = embeddings.hope(g, dim=int(dim), **HOPE_OPTIONS[measure[0]])
    else:
        points = embeddings.laplacian_eigenmaps(g, dim=int(dim), rescale=False)
    return embeddings.divergence(g, points, "ecg", variant=variant, seed=1)


@pytest.mark.parametrize(
    ("name", "global_score", "local_score"),
    [
        ("lem_8", 0.00707442, 0.132),
        ("hope_aa_4", 0.0458042, 0.2668),
        ("hope_ppr_32", 0.00194471, 0.0531),
    ],
)
def test_figure_6_9_as_the_authors_program_saved_it(real, name, global_score, local_score):
    found = scores(real("abcd-1000"), name, "reference")
    assert found.global_score == pytest.approx(global_score, rel=1e-3)
    assert found.local_score == pytest.approx(local_score, abs=0.015)  # Theirs is sampled.


@pytest.mark.parametrize(
    ("dataset", "name", "reference", "local", "book"),
    [
        ("abcd-100", "lem_2", 0.000631771, 0.135, 0.000605341),
        ("abcd-100", "hope_katz_2", 0.0373006, 0.207, 0.0458232),
        ("abcd-100", "hope_ppr_16", 0.00045464, 0.016, 0.000150554),
        ("abcd-100", "hope_cn_16", 0.000486336, 0.363, 0.00110925),
        ("abcd-100", "hope_aa_16", 0.000380789, 0.326, 0.00274068),
        ("karate-ecg", "lem_4", 0.00627436, 0.018, 0.00616823),
        ("karate-ecg", "hope_katz_4", 0.0139401, 0.157, 0.0172483),
        ("karate-ecg", "hope_ppr_4", 0.00771975, 0.035, 0.0109141),
        ("karate-ecg", "hope_cn_4", 0.0137748, 0.154, 0.0156829),
        ("karate-ecg", "hope_aa_4", 0.0129166, 0.143, 0.0652549),
    ],
)
def test_figures_6_4_and_6_6_by_a_separate_program(real, dataset, name, reference, local, book):
    g = real(dataset)
    found = scores(g, name, "reference")
    assert found.global_score == pytest.approx(reference, rel=1e-3)
    assert found.local_score == pytest.approx(local, abs=0.015)
    assert scores(g, name, "book").global_score == pytest.approx(book, rel=1e-3)
