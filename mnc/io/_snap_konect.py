"""What the comments at the top of SNAP's and KONECT's edge lists say."""

import re

import numpy as np
import pandas as pd

from mnc.core.notices import plural
from mnc.io._draft import Draft, numbered, two_modes
from mnc.io._table import Table
from mnc.io.titles import named_ends

KONECT = r"%\s*(sym|asym|bip)\b\s*(\w*)"
KONECT_SIZES = r"%\s*(\d+)\s+(\d+)\s+(\d+)\s*$"
SNAP_SIZES = r"#\s*Nodes:\s*\d+\s+Edges:\s*(\d+)"


def declared(comments: list[str], pattern: str) -> re.Match[str] | None:
    """Return the first of the leading comments that starts with a pattern."""
    return next(filter(None, (re.match(pattern, line, re.I) for line in comments[:50])), None)


def column_titles(table: Table) -> list[str] | None:
    """Return the titles that comments give, as in ``# FromNodeId ToNodeId Sign``."""
    if konect := declared(table.comments, KONECT):
        third = "sign" if konect[2] in ("signed", "multisigned", "dynamic") else ""
        return ["", "", third, "time", *[""] * table.width][: table.width]
    for comment in table.comments[-1:] + table.comments[:50]:
        for separator in (r"\s*[\t,;]\s*", r"\s+"):
            titles = re.split(separator, comment.lstrip("#% \t").rstrip())
            if len(titles) == table.width and named_ends(titles) == (0, 1):
                return titles
    return None


def apply_comments(draft: Draft, table: Table) -> None:
    """Take the direction and the nodes from the comments, and hold the edges to their count."""
    comments = table.comments
    konect = declared(comments, KONECT)
    sizes = konect and declared(comments, KONECT_SIZES)
    if promise := sizes or declared(comments, SNAP_SIZES):
        _check_count(table, int(promise[1]), len(draft.edges))
    if snap := declared(comments, r"#\s*Directed (?:graph|network)( \(each unordered)?"):
        # SNAP puts this remark on directed graphs, and on undirected ones that it lists both ways.
        draft.directed = not (snap[1] and _all_mutual(draft.edges))
    if konect is None:
        return
    draft.directed = konect[1].lower() == "asym"
    if konect[1].lower() == "bip":
        (tails, left), (heads, right) = (pd.factorize(end) for end in draft.edges.T)
        draft.edges = np.c_[tails, heads]
        counts = (int(sizes[2]), int(sizes[3])) if sizes else (0, 0)
        left, right = draft.names[left], draft.names[right]
        two_modes(draft, _completed(draft, left, counts[0]), _completed(draft, right, counts[1]))
    elif sizes:
        draft.names = _completed(draft, draft.names, int(sizes[2]))


def _check_count(table: Table, promised: int, found: int) -> None:
    if found >= promised:
        return
    shortfall = f"promises {plural(promised, 'edge')}, and it lists {found:,}"
    # People keep the first lines of a file on purpose, but only an accident stops within one.
    if table.cut_off:
        raise table.error(
            -1,
            f"the file stops here. Its header {shortfall}. Download it again or, if you "
            "shortened it, correct the header.",
        )
    table.origin.said.append(f"Its header {shortfall}: some may be missing.")


def _all_mutual(edges: np.ndarray) -> bool:
    tails, heads = edges.T
    return np.array_equal(np.sort(tails << 32 | heads), np.sort(heads << 32 | tails))


def _completed(draft: Draft, names: np.ndarray, count: int) -> np.ndarray:
    """Add the isolated nodes: KONECT numbers all its nodes from 1."""
    if count <= len(names):
        return names
    everyone = pd.Index(numbered(draft.origin, count, start=1), dtype=object)
    isolated = everyone[~everyone.isin(names)]
    return np.r_[names, isolated] if len(names) + len(isolated) == count else names
