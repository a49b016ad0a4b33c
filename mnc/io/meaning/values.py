"""Decides which column holds the weights, and makes attributes of the others."""

import functools
import re
import textwrap
from collections.abc import Callable
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.notices import plural
from mnc.io.draft import Draft
from mnc.io.meaning.columns import are_times
from mnc.io.tables import cells
from mnc.io.titles import NO_STRENGTH_WORDS, TIME_WORDS, is_untitled, named_weight, words

# Unix times since 1973 and dates such as 20240131 are larger; few weights all are.
SMALLEST_TIME = 10**7
SMALLEST_DAY = 30_000  # A spreadsheet counts days from 1900, so this one is in 1982.
MIN_TICKS = 8
PAIR_KEY = [2**32, 1]  # Makes one number of an edge's two ends
Attributes = dict[str, np.ndarray]
Numbers = Callable[[str], pd.Series]


def edge_attributes(draft: Draft) -> tuple[Attributes, list[str]]:
    """Return the attributes of the edges, and the names of those that add up over repeats."""
    origin, weight, zeros = draft.origin, draft.origin.options.weight, draft.origin.options.zeros
    numbers = functools.cache(lambda title: cells.as_numbers(draft.edge_columns[title], origin))
    chosen = _weight_column(draft, weight, numbers)
    if zeros is None and draft.titles and "Type" not in draft.titles and weight is not False:
        _ask_about_zeros(draft, chosen, numbers)
    attributes = {
        title: cells.objects(column.tolist()) if draft.typed else cells.as_attribute(column, origin)
        for title, column in draft.edge_columns.items()
        if title != chosen
    }
    if "weight" in attributes:  # Every method would take it for the weights.
        attributes["weight_column"] = attributes.pop("weight")
    others, added = list(attributes), []
    if chosen is not None:
        hint = " (else pass weight=False)" if weight is None and chosen != "weight" else ""
        origin.say(f"Weights come from {chosen!r}{hint}.")
        # After a guess, the column is still where its title says.
        guessed = weight is None and not is_untitled(chosen) and "weight" not in chosen.lower()
        added = [chosen, "weight"] if guessed else ["weight"]
        attributes |= dict.fromkeys(added, _weights(draft, chosen, numbers(chosen)))
    if others:
        listed = textwrap.shorten(", ".join(map(repr, others)), 150, placeholder=" …")
        hint = " (else pass weight=)" if weight is None and chosen is None else ""
        origin.say(f"Kept as edge attributes, not weights{hint}: {listed}.")
    return attributes, added


def times_among(attributes: Attributes) -> Attributes:
    """Return the attributes that hold times, as numbers that sort in their order."""
    times = {}
    for title, values in attributes.items():
        if values.dtype == object:
            values = pd.Series(values).infer_objects().to_numpy()
        is_titled = not (TIME_WORDS | {"start", "since", "hour"}).isdisjoint(words(title))
        if values.dtype.kind in "iuf" and len(values):
            if is_titled or are_times(values.min(), values.max()):
                times[title] = values
        elif all(re.match(r"\d{4}-\d\d-\d\d", str(value)) for value in values[:100]):
            times[title] = pd.factorize(cells.as_texts(values), sort=True)[0]
    return times


def _ask_about_zeros(draft: Draft, chosen: str | None, numbers: Numbers) -> None:
    """Stop at a table that lists pairs, and says beside each whether it is an edge."""
    for title in [chosen] if chosen else draft.edge_columns:
        column = draft.edge_columns[title]
        marks = {cells.MARKS.get(c, c) for c in map(str.lower, map(str, column.head(1000)))}
        says_yes_or_no = marks <= {"0", "1", "0.0", "1.0"}
        if len(column) < 6 or not (chosen or says_yes_or_no) or not (numbers(title) == 0).any():
            continue
        is_answer = says_yes_or_no and chosen and not (is_untitled(title) or named_weight([title]))
        sources, targets = (int(np.count_nonzero(np.bincount(end))) for end in draft.edges.T)
        most = 0.9 * min(sources * targets, comb(len(draft.names), 2))
        could_be_all = min(sources, targets) > 1 and len(column) >= most
        if is_answer or (could_be_all and len(pd.unique(draft.edges @ PAIR_KEY)) >= most):
            ties = "only the ties", {"zeros": "drop"} | ({} if chosen else {"weight": title})
            line, problem = numbers(title).eq(0).idxmax(), f"a 0 under {title!r} may mean no tie."
            raise draft.origin.error(line, problem, ties, zeros={"keep": "an edge on every row"})


def _weight_column(draft: Draft, weight: Any, numbers: Numbers) -> str | None:
    others, titles = list(draft.edge_columns), draft.titles or []
    if weight is False or (weight is None and not others):
        return None
    if weight is not None:
        return one_of("weight", cells.column_title(titles or others, "weight", weight), others)
    if (named := named_weight(others)) is not None:
        column = draft.edge_columns[named]
        if "weight" in named.lower() or _mostly_numbers(column[column.notna() & (column != "")]):
            return named
    # Gephi's tables, and ours, have a title for the weights if there are any.
    first, is_lone = others[0], len(others) == 1 and "Type" not in titles
    # A column before the ends numbers the rows, as in "match,home,away".
    in_question = first in titles[2:] and (is_untitled(first) or is_lone)
    return first if in_question and _are_strengths(draft, first, numbers) else None


def _mostly_numbers(column: pd.Series) -> bool:
    sample = column.head(100).tolist()
    return 2 * sum(cells.is_number(str(cell)) for cell in sample) >= len(sample) > 0


def _are_strengths(draft: Draft, title: str, convert: Numbers) -> bool:
    """Whether a column has numbers that are neither signs, codes nor times."""
    column = draft.edge_columns[title]
    are_codes = any(re.fullmatch(r"0\d+", str(cell)) for cell in column.head(100))  # as in 007
    if are_codes or NO_STRENGTH_WORDS & set(words(title)) or not _mostly_numbers(column):
        return False
    low, high = (numbers := convert(title)).min(), numbers.max()
    # Under a title that does not say weight, a gap is no fault of the file.
    if low < 0 or low >= SMALLEST_TIME or not (is_untitled(title) or np.isfinite(numbers).all()):
        return False
    if not numbers.round().equals(numbers):
        return True
    if not is_untitled(title):
        counts_rows = len(numbers) >= MIN_TICKS and (np.diff(numbers) == 1).all()
        return not (counts_rows or are_times(low, high))
    are_days = SMALLEST_DAY <= low < high < 1.25 * low  # or months, as in 202401
    # A list that is sorted by weight has each pair once, and a log comes back to them.
    rises = numbers.is_monotonic_increasing and numbers.nunique() >= MIN_TICKS
    is_log = rises and not pd.Index(draft.edges @ PAIR_KEY).is_unique
    return not (are_days or is_log or are_times(low, high))


def _weights(draft: Draft, title: str, numbers: pd.Series) -> np.ndarray:
    origin, column, weights = draft.origin, draft.edge_columns[title], numbers.to_numpy(copy=True)
    # In a table every row has the cell, but other formats leave out a weight of 1.
    if draft.titles is None and (absent := np.array([v is None for v in column.tolist()])).any():
        weights[absent] = 1
        origin.say(f"Gave the weight 1 to {plural(absent.sum(), 'edge')} with none.")
    if not (finite := np.isfinite(weights)).all():
        line, cell = next(iter(column[~finite].items()))
        problem = f"the weight {str(cell)[:60]!r} is not a number"
        raise origin.error(line, f"{problem}. Correct it, or pass weight=False.")
    if negative := int((weights < 0).sum()):
        origin.say(f"Kept {plural(negative, 'negative weight')}.")
    if zeros := int((weights == 0).sum()):
        fate = "no edge" if origin.options.zeros == "drop" else "still an edge"
        origin.say(f"A weight of 0 is {fate} ({plural(zeros, 'row')}).")
    return weights
