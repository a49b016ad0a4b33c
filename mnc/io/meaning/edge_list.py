"""Reads a table that has an edge on each row."""

import re
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.io.draft import Draft, split_sides, two_modes
from mnc.io.formats import snap_konect
from mnc.io.naming import join_spellings
from mnc.io.origin import ADJACENCY_LIST
from mnc.io.tables.cells import as_texts, column_title
from mnc.io.tables.table import Table
from mnc.io.titles import is_untitled, named_ends

# Cytoscape's edge table has both ends in one cell.
INTERACTION = r"^(.+?) \([^()]+\) (.+)$"
# Gephi writes the Type column in the language of its menus.
GEPHI_TITLES = ("type", "tipo", "typ", "类型", "тип")
DIRECTED = "directed|orientée?|dirigid[ao]|gerichtet|有向的?|ориентированн.."
GEPHI_TYPE = rf"(?i)(?P<arc>{DIRECTED})|(un|non?[ -]|não |не ?)({DIRECTED})|mutual|无向的?"


def chosen_ends(titles: list[str], columns: Any) -> list[int]:
    """Return the positions of the columns that the user named, if any."""
    listed = columns if pd.api.types.is_list_like(columns) else []
    ends = [titles.index(column_title(titles, "columns", column)) for column in listed]
    if columns is not None and not len(ends) == len(set(ends)) == 2:
        raise InputError("columns= must name two different columns, as in columns=(0, 1).")
    return ends


def read(rows: Table, titles: list[str], ends: list[int]) -> Draft:
    """Return the edges between two columns, with the other columns as they are."""
    if ends:
        _check_rows(rows, titles, ends)
        positions, used = pd.factorize(rows.codes[:, ends].ravel())
        names = rows.texts[used]
        # Two stray quotes make one name of all the lines between them.
        if rows.origin.unit == "line" and "\n" in "".join(names):
            row = next(i for i, name in enumerate(names[positions]) if "\n" in name) // 2
            raise rows.error(row, "a name runs over several lines. Close its quote on this line.")
        # "from,to,weight" speaks for itself.
        if len(titles) > (3 if named_ends(titles, twins=False) == tuple(ends) == (0, 1) else 2):
            pair = (f"column {i}" if is_untitled(titles[i]) else repr(titles[i]) for i in ends)
            rows.origin.say(f"Edges join {' and '.join(pair)} (else pass columns=).")
    else:
        positions, names = pd.factorize(_interaction_ends(rows, titles).ravel())
    others = {title: rows.values(i) for i, title in enumerate(titles) if i not in ends}
    if ends and 0 not in ends and is_untitled(titles[0]) and not is_untitled(titles[1]):
        del others[titles[0]]  # The row numbers of pandas and R
    draft = Draft(rows.origin, names, positions.reshape(-1, 2), rows.arrows, {}, others, titles)
    draft.typed = rows.frame is not None
    join_spellings(draft)
    snap_konect.apply_comments(draft, rows)
    _apply_gephi_type(draft)
    if rows.origin.options.two_mode and "type" not in draft.node_columns:
        two_modes(draft, *split_sides(draft), [titles[i] for i in ends])
    return draft


def _check_rows(rows: Table, titles: list[str], ends: list[int]) -> None:
    filled = rows.codes > 0
    faulty = ~filled[:, ends].all(axis=1)
    problem = "an edge needs two names, and this row lacks one. Complete it"
    if rows.width > 2 and rows.frame is None and is_untitled(titles[-1]) and not faulty.any():
        # A rare cell past the titles, or past the other rows, comes from a name split in two.
        is_extra = not is_untitled(titles[1]) or 2 * filled[:, -1].sum() <= len(filled)
        faulty = faulty if filled[:, -1].all() else filled[:, -1] == is_extra
        problem = "this row does not have as many cells as the others. Quote names with a separator"
    if faulty.any():
        choices = [ADJACENCY_LIST] if pd.Index(rows.codes[:, 0]).is_unique else []
        advice = "or pass over a title with skip=. If each row is a group, use read_hypergraph."
        raise rows.error(faulty.argmax(), f"{problem}, {advice}", *choices)


def _interaction_ends(rows: Table, titles: list[str]) -> np.ndarray:
    wanted = "name" if "name" in map(str.lower, titles) else "shared name"
    title = column_title(titles, "columns", wanted)
    ends = pd.Series(rows.column(titles.index(title)), dtype=object).str.extract(INTERACTION)
    if ends[0].isna().any():
        raise rows.error(ends[0].isna().argmax(), "expected 'a (interacts with) b'. Pass columns=.")
    rows.origin.say(f"Both ends come from Cytoscape's column {title!r}.")
    return ends.to_numpy(object)


def _apply_gephi_type(draft: Draft) -> None:
    for title in [t for t in draft.edge_columns if t.lower() in GEPHI_TITLES]:
        codes, distinct = pd.factorize(as_texts(draft.edge_columns[title].to_numpy()))
        kinds = [kind for text in distinct if (kind := re.fullmatch(GEPHI_TYPE, text))]
        if len(kinds) == len(distinct):
            if kinds:
                draft.directed = np.array([kind["arc"] is not None for kind in kinds])[codes]
            del draft.edge_columns[title]
            return
