"""Chooses among a node's id, name and label, and points out names that look alike."""

import re
import unicodedata

import numpy as np
import pandas as pd

from mnc.io.draft import Draft
from mnc.io.origin import Origin
from mnc.io.tables.cells import as_cell, as_texts, column_title, objects

# As programs make them up: 17, n17, or n1::n7 inside one of yEd's groups
MADE_UP_ID = re.compile(r"n?-?\d+(::n\d+)*")
# pandas writes 7.0 in a column that had a gap, and R writes 100000 as 1e+05.
WHOLE = re.compile(r"(0|[1-9]\d{0,14})(\.0)?|\d(\.\d)?e\+(0[1-9]|1[0-4])")


def choose_names(draft: Draft) -> None:
    """Replace made-up ids by names or labels, if each node has its own."""
    origin, ids, columns = draft.origin, draft.names, draft.node_columns
    if (wanted := origin.options.names) is not None:
        titles = [*{column_title(list(dict.fromkeys(["id", *columns])), "names", wanted)} - {"id"}]
    else:
        titles = [t for word in ("name", "label") for t in columns if t.lower() == word]
        titles = titles if all(map(MADE_UP_ID.fullmatch, ids)) else []
    for title in titles:
        names = objects([v if isinstance(v, str) else as_cell(v) for v in columns[title]])
        flawed = (names == "") | pd.Index(names, dtype=object).duplicated()
        if not flawed.any():
            del columns[title]
            if (names != ids).any():
                draft.names = names
                columns.setdefault("id", ids)
                origin.say(f"Names come from {title!r} (else pass names='id').")
            break
        name = names[flawed.argmax()]
        holders = " and ".join(map(repr, ids[names == name][: 2 if name else 1]))
        flaw = f"nodes {holders} have the same" if name else f"node {holders} has no"
        if wanted is not None:
            raise origin.refusal(f"cannot name every node: {flaw} {title!r}. Pass names='id'.")
        origin.say(f"Nodes go by id, since {flaw} {title!r}.")
    # igraph keeps "name" for the node's identity.
    if (shown := columns.pop("name", None)) is not None and list(shown) != list(draft.names):
        columns["name_column" if "label" in columns else "label"] = shown


def mark_sides(draft: Draft) -> None:
    """Give ``type`` to the nodes of a file that lists them, and so cannot share an id."""
    columns, (sources, targets) = draft.node_columns, draft.edges.T
    marks = [columns[t] for t in ("type", "bipartite") if t in columns]
    marks = [values for values in marks if all(value in (0, 1) for value in values)]
    side = np.array(marks[0], bool) if marks else np.isin(np.arange(len(draft.names)), targets)
    if (side[sources] == side[targets]).any():
        remedy = "Give the nodes an attribute 'bipartite' of 0 or 1, or leave out two_mode=True."
        raise draft.origin.refusal(f"does not say which side each node is on. {remedy}")
    if "type" in columns and not (marks and marks[0] is columns["type"]):
        columns["type_column"] = columns["type"]
    columns["type"] = side


def join_spellings(draft: Draft) -> None:
    """Take ``7`` and ``7.0`` for one node, if all names are whole numbers."""
    if re.search(r"\.0|e\+", "".join(draft.names)) and all(map(WHOLE.fullmatch, draft.names)):
        codes, numbers = pd.factorize(draft.names.astype(float).round().astype(np.int64))
        if len(numbers) < len(codes):
            draft.names, draft.edges = as_texts(numbers), codes[draft.edges]
            draft.origin.say("Ids such as 7 and 7.0 are one node.")


def mention_lookalikes(origin: Origin, names: np.ndarray) -> None:
    """Point out names that differ only in case, apostrophes, or a stop or a space at an end."""
    joined = "\0".join(names) + "\0"
    folded = unicodedata.normalize("NFKC", joined).casefold().replace("’", "'").replace(".\0", "\0")
    could_meet = folded != joined or " " in joined
    keys = list(map(str.strip, folded.split("\0")[:-1])) if could_meet else []
    if len(set(keys)) < len(keys) == len(names):
        key = keys[pd.Index(keys, dtype=object).duplicated().argmax()]
        first, second = names[objects(keys) == key][:2]
        origin.say(f"Spelling matters: {first!r} and {second!r} are different nodes.")
