"""Decides which column holds the weights, and makes attributes of the others."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.notices import plural
from mnc.io._columns import as_attribute, as_numbers, column_title, is_number, objects
from mnc.io._draft import Draft
from mnc.io.titles import NO_STRENGTH_WORDS, is_untitled, named_weight, words

# Unix times since 1973 and dates such as 20240131 are larger; few weights all are.
SMALLEST_TIME = 10**7
# A spreadsheet counts days from 1900, so this one is in 1982.
SMALLEST_DAY = 30_000
MIN_TICKS = 8
YEARS = range(1800, 2101)
MAX_LISTED = 8
Numbers = Callable[[str], pd.Series]


def edge_attributes(
    draft: Draft, weight: Any, decimal: str | None
) -> tuple[dict[str, np.ndarray], list[str]]:
    """Return the attributes of the edges, and the names of those that add up over repeats."""
    said = draft.origin.said
    numbers = functools.cache(lambda t: as_numbers(draft.edge_columns[t], draft.origin, decimal))
    chosen = _weight_column(draft, weight, numbers)
    attributes = {
        title: objects(column.tolist())
        if draft.typed
        else as_attribute(column, draft.origin, decimal)
        for title, column in draft.edge_columns.items()
        if title != chosen
    }
    if chosen is not None and "weight" in attributes:
        attributes["weight_column"] = attributes.pop("weight")
    others, added = list(attributes), []
    if chosen is not None:
        hint = " (else pass weight=False)" if weight is None and chosen != "weight" else ""
        said.append(f"Weights come from {chosen!r}{hint}.")
        # After a guess, the column is still where its title says.
        guessed = weight is None and not is_untitled(chosen) and "weight" not in chosen.lower()
        added = [chosen, "weight"] if guessed else ["weight"]
        attributes |= dict.fromkeys(
            added, _weights(draft, draft.edge_columns[chosen], numbers(chosen))
        )
    if others:
        listed = ", ".join(map(repr, others[:MAX_LISTED])) + ", …" * (len(others) > MAX_LISTED)
        hint = " (else pass weight=)" if weight is None and chosen is None else ""
        said.append(f"Kept as edge attributes, not weights{hint}: {listed}.")
    return attributes, added


def _weight_column(draft: Draft, weight: Any, numbers: Numbers) -> str | None:
    others = list(draft.edge_columns)
    if weight is False or (weight is None and not others):
        return None
    if weight is not None:
        return one_of("weight", column_title(draft.titles or others, "weight", weight), others)
    if (named := named_weight(others)) is not None:
        column = draft.edge_columns[named]
        if "weight" in named.lower() or _mostly_numbers(column[column.notna() & (column != "")]):
            return named
    first = others[0]
    # Gephi's tables, and ours, have a title for the weights if there are any.
    lone = len(others) == 1 and "Type" not in (draft.titles or [])
    # A column before the ends numbers the rows, as in "match,home,away".
    in_question = first in (draft.titles or [])[2:] and (is_untitled(first) or lone)
    if (
        in_question
        and NO_STRENGTH_WORDS.isdisjoint(words(first))
        and _are_strengths(draft, first, numbers)
    ):
        return first
    return None


def _mostly_numbers(column: pd.Series) -> bool:
    cells = column.head(100).tolist()
    return 2 * sum(is_number(str(cell)) for cell in cells) >= len(cells) > 0


def _are_strengths(draft: Draft, title: str, convert: Numbers) -> bool:
    """Whether a column has numbers that are neither signs nor times."""
    if not _mostly_numbers(column := draft.edge_columns[title]):
        return False
    if column.head(100).astype(str).str.fullmatch(r"\d\d?\.\d\d?\.\d{2,4}|0\d+").any():
        return False  # Dates such as 31.01.2024, and codes such as 007
    numbers = convert(title)
    # Under a title that does not say weight, a gap is no fault of the file.
    if not is_untitled(title) and not np.isfinite(numbers).all():
        return False
    low, high = numbers.min(), numbers.max()
    if low < 0 or low >= SMALLEST_TIME:
        return False
    if not (numbers.dropna() % 1 == 0).all():
        return True
    years = low in YEARS and high in YEARS
    serial = len(numbers) >= MIN_TICKS and (np.diff(numbers) == 1).all()
    return not (years or (_runs_like_a_clock(draft, numbers) if is_untitled(title) else serial))


def _runs_like_a_clock(draft: Draft, numbers: pd.Series) -> bool:
    """Whether whole numbers are days or months (45365, 202401), or the seconds of a log."""
    if SMALLEST_DAY <= numbers.min() < numbers.max() < 1.25 * numbers.min():
        return True
    # A list that is sorted by weight has each pair once, and a log comes back to them.
    rising = numbers.is_monotonic_increasing and numbers.nunique() >= MIN_TICKS
    return rising and not pd.Index(draft.edges[:, 0] << 32 | draft.edges[:, 1]).is_unique


def _weights(draft: Draft, column: pd.Series, numbers: pd.Series) -> np.ndarray:
    weights = numbers.to_numpy(copy=True)
    # In a table every row has the cell, but other formats leave out a weight of 1.
    if draft.titles is None and (absent := np.array([v is None for v in column.tolist()])).any():
        weights[absent] = 1
        draft.origin.said.append(f"Gave the weight 1 to {plural(absent.sum(), 'edge')} with none.")
    if not (finite := np.isfinite(weights)).all():
        row = int(finite.argmin())
        raise draft.origin.error(
            column.index[row],
            f"the weight {str(column.iloc[row])[:60]!r} is not a number. Correct it, "
            "or pass weight=False.",
        )
    if negative := int((weights < 0).sum()):
        draft.origin.said.append(f"Kept {plural(negative, 'negative weight')}.")
    if zero := int((weights == 0).sum()):
        draft.origin.said.append(f"A weight of 0 is still an edge ({plural(zero, 'row')}).")
    return weights
