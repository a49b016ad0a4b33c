"""The divergence scores behind chapter 6's figures.

The book plots them and prints none. Those of Figure 6.9 are the saved output of the authors'
program; the others come from a separate implementation of section 6.5.
"""

import functools
from functools import partial
from typing import Any

import numpy as np

from mnc import embeddings
from mnc.course._printed import Between, Entry, Exact, Sampled
from mnc.datasets import load

HOPE_OPTIONS: dict[str, dict[str, Any]] = {
    "katz": {"measure": "katz", "alpha": 0.01},
    "ppr": {"measure": "pagerank", "alpha": 0.5},
    "cn": {"measure": "common_neighbours"},
    "aa": {"measure": "adamic_adar"},
}
# By method and dimension: the reference's global and local score.
FIGURE_6_9 = {
    "lem_2": (0.054371, 0.2191),
    "lem_4": (0.0300061, 0.1759),
    "lem_8": (0.00707442, 0.132),
    "lem_16": (0.00116472, 0.0699),
    "lem_32": (0.000745797, 0.0271),
    "hope_katz_2": (0.0618, 0.2984),
    "hope_aa_2": (0.0572669, 0.2894),
    "hope_cn_2": (0.0599585, 0.2928),
    "hope_ppr_2": (0.0609167, 0.2647),
    "hope_katz_4": (0.048879, 0.273),
    "hope_aa_4": (0.0458042, 0.2668),
    "hope_cn_4": (0.0481977, 0.2793),
    "hope_ppr_4": (0.0319729, 0.2108),
    "hope_katz_8": (0.0230583, 0.2471),
    "hope_aa_8": (0.0208156, 0.2307),
    "hope_cn_8": (0.0298008, 0.2789),
    "hope_ppr_8": (0.0108891, 0.1642),
    "hope_katz_16": (0.011362, 0.2396),
    "hope_aa_16": (0.0066006, 0.2498),
    "hope_cn_16": (0.0211707, 0.2889),
    "hope_ppr_16": (0.00212932, 0.1117),
    "hope_katz_32": (0.0125023, 0.2704),
    "hope_aa_32": (0.0107281, 0.2854),
    "hope_cn_32": (0.0146879, 0.2947),
    "hope_ppr_32": (0.00194471, 0.0531),
}
# The same, and then the global score in the book's form.
FIGURE_6_4 = {
    "lem_2": (0.000631771, 0.135, 0.000605341),
    "hope_katz_2": (0.0373006, 0.207, 0.0458232),
    "hope_ppr_2": (0.0314374, 0.194, 0.0427868),
    "hope_cn_2": (0.0369743, 0.208, 0.0456566),
    "hope_aa_2": (0.034727, 0.204, 0.0430868),
    "lem_16": (0.000332632, 0.014, 0.000423574),
    "hope_katz_16": (0.000253381, 0.355, 0.00321817),
    "hope_ppr_16": (0.00045464, 0.016, 0.000150554),
    "hope_cn_16": (0.000486336, 0.363, 0.00110925),
    "hope_aa_16": (0.000380789, 0.326, 0.00274068),
}
FIGURE_6_6 = {
    "lem_2": (0.00854363, 0.026, 0.0215607),
    "hope_katz_2": (0.0120309, 0.067, 0.0279319),
    "hope_ppr_2": (0.00676592, 0.09, 0.0276039),
    "hope_cn_2": (0.0116423, 0.071, 0.0272124),
    "hope_aa_2": (0.0252382, 0.156, 0.149018),
    "lem_4": (0.00627436, 0.018, 0.00616823),
    "hope_katz_4": (0.0139401, 0.157, 0.0172483),
    "hope_ppr_4": (0.00771975, 0.035, 0.0109141),
    "hope_cn_4": (0.0137748, 0.154, 0.0156829),
    "hope_aa_4": (0.0129166, 0.143, 0.0652549),
}
# The global score of the reference, in the book's form, and of the reference with 126 landmarks.
VARIANTS = {
    "hope_ppr_48": (0.00223782, 0.013336, 0.00248),
    "lem_8": (0.00707442, 0.00908491, 0.00681),
    "lem_32": (0.000745797, 0.00111607, 0.00145),
}


@functools.cache
def _embedding(dataset: str, name: str) -> Any:
    g, (method, *settings) = load(dataset), name.split("_")
    if method == "hope":
        return embeddings.hope(g, dim=int(settings[1]), **HOPE_OPTIONS[settings[0]])
    return embeddings.laplacian_eigenmaps(g, dim=int(settings[0]), rescale="rescaled" in name)


@functools.cache
def _scores(dataset: str, name: str, variant: Any, landmarks: int | None = None) -> Any:
    embedding, options = _embedding(dataset, name), {"variant": variant, "landmarks": landmarks}
    return embeddings.divergence(load(dataset), embedding, "ecg", seed=1, **options)


def _global(value: float) -> Exact:
    return Exact(value, tolerance=value / 1000)


def _local(value: float) -> Between:
    return Between(value, value - 0.015, value + 0.015)


def _rough(value: float) -> Between:
    return Between(value, 0.8 * value, 1.2 * value)


def _entry(item: str, dataset: str, rows: dict[str, tuple[Any, ...]]) -> Entry:
    """Each row has the expected value, the score's name, and the arguments of `_scores`."""
    return Entry(item, {key: row[0] for key, row in rows.items()}, partial(_compute, dataset, rows))


def _compute(dataset: str, rows: dict[str, tuple[Any, ...]]) -> dict[str, float]:
    return {key: getattr(_scores(dataset, *row[2:]), row[1]) for key, row in rows.items()}


def _small_graph_rows(table: dict[str, tuple[float, float, float]]) -> dict[str, tuple[Any, ...]]:
    rows: dict[str, tuple[Any, ...]] = {}
    for name, (reference, local, book) in table.items():
        rows[f"{name}_global"] = _global(reference), "global_score", name, "reference"
        rows[f"{name}_local"] = _local(local), "local_score", name, "reference"
        rows[f"{name}_global_book_variant"] = _global(book), "global_score", name, "book"
    return rows


def _variant_rows() -> dict[str, tuple[Any, ...]]:
    rows: dict[str, tuple[Any, ...]] = {}
    for name, (reference, book, landmarks) in VARIANTS.items():
        rows[name] = _global(reference), "global_score", name, "reference"
        rows[f"{name}_book_variant"] = _global(book), "global_score", name, "book"
        rows[f"{name}_landmarks"] = _rough(landmarks), "global_score", name, "reference", 126
    rescaled = _global(0.0102661), "global_score", "lem_8_rescaled", "reference"
    return rows | {"lem_8_rescaled": rescaled}


def _noise() -> dict[str, Any]:
    g = load("abcd-1000")
    draws = dict(enumerate(np.random.default_rng(1).normal(size=(6, g.vcount(), 8))))
    reference = embeddings.divergence_table(g, draws, "ecg", variant="reference", seed=1)
    book = embeddings.divergence_table(g, draws, "ecg", seed=1)
    return {"noise_8": reference["global_score"], "noise_8_book_variant": book["global_score"][0]}


ENTRIES = [
    _entry("figure-6.4", "abcd-100", _small_graph_rows(FIGURE_6_4)),
    _entry("section-6.5-variants", "abcd-1000", _variant_rows()),
    Entry(
        "section-6.5-variants",
        {"noise_8": Sampled(0.0053), "noise_8_book_variant": _rough(0.087)},
        _noise,
    ),
    _entry("figure-6.6", "karate-ecg", _small_graph_rows(FIGURE_6_6)),
    *(
        _entry(
            f"figure-6.9-{kind}-scores",
            "abcd-1000",
            {
                name: (expect(values[column]), f"{kind}_score", name, "reference")
                for name, values in FIGURE_6_9.items()
            },
        )
        for column, (kind, expect) in enumerate([("global", _global), ("local", _local)])
    ),
]
