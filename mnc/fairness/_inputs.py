"""Lines up targets, predictions and groups, and checks that they are binary."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import in_order_of
from mnc.core.errors import InputError


def aligned(**columns: Any) -> list[np.ndarray]:
    """Return flat arrays of one length. Series and dicts are matched by name, lists by position."""
    arrays = list[np.ndarray]()
    named = next((v for v in columns.values() if isinstance(v, Mapping | pd.Series)), None)
    for name, values in columns.items():
        values = in_order_of(named, name, values)
        if isinstance(values, list | tuple | range):
            values = pd.Series(values)  # NumPy would turn a missing value among words into a word.
        array = np.asarray(values)
        if array.ndim != 1 or not len(array):
            raise InputError(f"{name} must be a flat list or Series, with a value for each node.")
        if arrays and len(array) != len(arrays[0]):
            raise InputError(
                f"{name} has {len(array):,} values and {next(iter(columns))} has "
                f"{len(arrays[0]):,}. Give one of each for every node."
            )
        if pd.isna(array).any():
            raise InputError(f"{name} has missing values. Leave those nodes out, or fill them in.")
        arrays.append(array)
    return arrays


def binary(name: str, values: np.ndarray) -> np.ndarray:
    """Return zeros and ones as booleans."""
    ones = values == 1
    if not (valid := ones | (values == 0)).all():
        raise InputError(
            f"{name} must hold only 0 and 1, or False and True, not {values[~valid].tolist()[0]!r}."
            " Compare first, as in scores >= 0.5 or labels == 'yes'."
        )
    return ones


def two_groups(values: np.ndarray) -> tuple[np.ndarray, list[Any]]:
    """Return who is in the second group, and the two groups' labels in sorted order."""
    codes, labels = pd.factorize(values, sort=True)
    if len(labels) != 2:
        raise InputError(
            f"protected must take exactly two values, and takes {len(labels):,}. "
            "Give nodes from two groups, or compare one with the rest, as in groups == 'a'."
        )
    return codes == 1, labels.tolist()
