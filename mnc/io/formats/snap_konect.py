"""What the comments at the top of SNAP's and KONECT's edge lists say."""

import re

import numpy as np
import pandas as pd

from mnc.core.notices import plural
from mnc.io.draft import Draft, numbered, split_sides, two_modes
from mnc.io.origin import Origin
from mnc.io.tables.cells import as_numbers
from mnc.io.tables.table import Table

KONECT, KONECT_SIZES = r"%\s*(sym|asym|bip)\b\s*(\w*)", r"%\s*(\d+)\s+(\d+)\s+(\d+)\s*$"
SNAP_SIZES = r"#\s*Nodes:\s*\d+\s+Edges:\s*(\d+)"


def declared(origin: Origin, pattern: str) -> re.Match[str] | None:
    """Return the first of the leading comments that starts with a pattern."""
    return next(filter(None, (re.match(pattern, c, re.I) for c in origin.comments[:50])), None)


def konect_titles(table: Table) -> list[str]:
    """Return the titles that KONECT's first line implies, and empty ones for other files."""
    konect = declared(table.origin, KONECT)
    is_signed = konect and konect[2] in ("signed", "multisigned", "dynamic")
    titles = ["", "", "sign" if is_signed else "", "time" if konect else ""]
    return (titles + [""] * table.width)[: table.width]


def apply_comments(draft: Draft, table: Table) -> None:
    """Take the direction and the nodes from the comments, and hold the edges to their count."""
    origin, konect = draft.origin, declared(draft.origin, KONECT)
    sizes = konect and declared(origin, KONECT_SIZES)
    if (promise := sizes or declared(origin, SNAP_SIZES)) and len(table) < float(promise[1]):
        shortfall = f"Its header promises {promise[1]} edges, and it lists {len(table)}"
        # People keep the first lines of a file on purpose, but only an accident stops within one.
        if table.cut_off:
            remedy = "Download it again or, if you shortened it, correct the header."
            raise table.error(-1, f"the file stops here. {shortfall}. {remedy}")
        origin.say(f"{shortfall}: some may be missing.")
    if snap := declared(origin, r"#\s*Directed (?:graph|network)( \(each unordered)?"):
        # SNAP puts this remark on directed graphs, and on undirected ones that it lists both ways.
        forth, back = draft.edges @ [2**32, 1], draft.edges @ [1, 2**32]
        draft.directed = not (snap[1] and np.array_equal(np.sort(forth), np.sort(back)))
    if konect is None:
        return
    kind, counts = konect[1].lower(), (int(sizes[2][:20]), int(sizes[3][:20])) if sizes else (0, 0)
    draft.directed = kind == "asym"
    if konect[2] == "dynamic" and "sign" in draft.edge_columns:
        _apply_removals(draft, np.sort(draft.edges) if kind == "sym" else draft.edges)
    if kind == "bip":
        left, right = map(_completed, [origin] * 2, split_sides(draft), counts)
        two_modes(draft, left, right)
    else:
        draft.names = _completed(origin, draft.names, counts[0])


def _apply_removals(draft: Draft, pairs: np.ndarray) -> None:
    """Keep the edges whose last event added them. In a dynamic network, -1 removes one."""
    events = pd.DataFrame(pairs).assign(time=0)
    for title in {"sign", "time"}.intersection(draft.edge_columns):
        events[title] = as_numbers(draft.edge_columns[title], draft.origin).to_numpy()
    last = events.sort_values("time", kind="stable").drop_duplicates([0, 1], keep="last")
    kept = np.sort(last.index[last["sign"] > 0])
    draft.edges = draft.edges[kept]
    draft.edge_columns = {title: cells.iloc[kept] for title, cells in draft.edge_columns.items()}
    draft.origin.say(f"Left out {plural(len(last) - len(kept), 'edge')} that -1 removes.")


def _completed(origin: Origin, names: np.ndarray, count: int) -> np.ndarray:
    """Add the isolated nodes: KONECT numbers all its nodes from 1."""
    everyone = pd.unique(np.r_[names, numbered(origin, count * (count > len(names)), start=1)])
    return everyone if len(everyone) == count else names
