"""The columns of an edge list beyond its two ends: weights, other attributes, and repeats."""

from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.notices import plural
from mnc.io._columns import as_attribute, as_numbers, column_title
from mnc.io._headers import is_number, words
from mnc.io._text_table import TextTable

WEIGHT_WORDS = {"weight", "weights", "strength", "value", "count", "w"}
# Unix times since 1973 and dates such as 20240131 are larger; few weights all are.
SMALLEST_TIME = 10**7


def weight_column(
    rows: pd.DataFrame, others: pd.DataFrame, titled: bool, weight: Any
) -> str | None:
    """Return the title of the column that holds the weights, if one does."""
    if weight is False or (weight is None and others.columns.empty):
        return None
    if weight is not None:
        return one_of("weight", column_title(rows, "weight", weight), list(others.columns))
    if titled:
        named = [t for t in others if "".join(words(t)).removeprefix("edge") in WEIGHT_WORDS]
        return min(named, key=lambda title: "weight" not in title.lower(), default=None)
    cells = others.iloc[:, 0]
    if cells.head(100).map(is_number).mean() < 0.5:
        return None
    numbers = pd.to_numeric(cells, errors="coerce")
    return None if (numbers < 0).any() or numbers.min() >= SMALLEST_TIME else others.columns[0]


def edge_attributes(
    table: TextTable, others: pd.DataFrame, weight: str | None, decimal: str | None, said: list[str]
) -> pd.DataFrame:
    """Convert the columns to edge attributes, with a row per edge."""
    attributes = {}
    for title in others.columns.drop(weight, errors="ignore"):
        attributes[title] = pd.Series(as_attribute(others[title], table, decimal), dtype=object)
    if weight is not None:
        weights = as_numbers(others[weight], table, decimal).astype(float)
        if not np.isfinite(weights).all():
            line = weights.index[~np.isfinite(weights)][0]
            raise table.error(
                line,
                f"the weight {others[weight][line]!r} is not a number. Correct it, "
                "or pass weight=False.",
            )
        if "weight" in attributes:
            attributes["weight_column"] = attributes.pop("weight")
        said.append(f"Weights come from {weight!r}.")
    if attributes:
        said.append(f"Kept as edge attributes, not weights: {', '.join(map(repr, attributes))}.")
    if weight is not None:
        attributes["weight"] = pd.Series(weights.to_numpy())
    return pd.DataFrame(attributes, index=range(len(others)))


def merge_repeats(
    edges: np.ndarray, attributes: pd.DataFrame, directed: bool, said: list[str]
) -> tuple[np.ndarray, pd.DataFrame]:
    """Make one edge of the rows that have the same ends."""
    arcs = edges[:, 0] << 32 | edges[:, 1]
    group, distinct = pd.factorize(
        arcs if directed else edges.min(axis=1) << 32 | edges.max(axis=1)
    )
    if len(distinct) == len(edges):
        return edges, attributes
    first = np.unique(group, return_index=True)[1]
    merged = attributes.iloc[first].copy()
    sizes = np.bincount(group)
    weights = attributes.get("weight")
    mirrored = pd.Index(arcs).is_unique and (sizes[edges[first, 0] != edges[first, 1]] == 2).all()
    if mirrored and (
        weights is None or (weights.to_numpy() == weights.to_numpy()[first][group]).all()
    ):
        said.append("Every edge is listed both ways, and counts once.")
        return edges[first], merged
    added = weights is not None and pd.api.types.is_float_dtype(weights)
    if added:
        merged["weight"] = np.bincount(group, weights)
    if "rows" not in merged:
        merged["rows"] = sizes
    hint = "repeats='keep'" if directed or not pd.Index(arcs).is_unique else "directed=True"
    said.append(
        f"Merged {plural(len(edges) - len(first), 'repeated row')}"
        f"{', adding weights' if added else ''} (else pass {hint})."
    )
    return edges[first], merged
