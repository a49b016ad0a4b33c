"""Chooses among a node's id, name and label, and points out names that look alike."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.io._columns import column_title, objects
from mnc.io._draft import Draft
from mnc.io._frames import as_cell

# As programs make them up: 17, n17, or n1::n7 inside one of yEd's groups
MADE_UP_ID = re.compile(r"n?-?\d+(::n\d+)*")


def choose_names(draft: Draft, wanted: str | None) -> None:
    """Replace made-up ids by names or labels, if each node has its own."""
    ids, columns, said = draft.names, draft.node_columns, draft.origin.said
    if wanted is not None:
        wanted = column_title(list(dict.fromkeys(["id", *columns])), "names", wanted)
        titles = [] if wanted == "id" else [wanted]
    else:
        titles = [t for word in ("name", "label") for t in columns if t.lower() == word]
        titles = titles if all(map(MADE_UP_ID.fullmatch, ids)) else []
    for title in titles:
        names = objects([v if isinstance(v, str) else as_cell(v) for v in columns[title]])
        if (flaw := _flaw(names, ids)) is None:
            del columns[title]
            if (names != ids).any():
                draft.names = names
                columns.setdefault("id", ids)
                said.append(f"Names come from {title!r} (else pass names='id').")
            break
        if wanted is not None:
            raise InputError(f"{draft.origin.name}: {flaw} {title!r}. Pass names='id'.")
        said.append(f"Nodes go by id, since {flaw} {title!r}.")
    # igraph keeps "name" for the node's identity.
    if (shown := columns.pop("name", None)) is not None and list(shown) != list(draft.names):
        columns["name_column" if "label" in columns else "label"] = shown


def mention_lookalikes(names: np.ndarray, said: list[str]) -> None:
    """Point out names that differ only in case, apostrophes, or a stop, space or .0 at an end."""
    joined = "\0".join(names) + "\0"
    folded = unicodedata.normalize("NFKC", joined).casefold().replace("’", "'").replace(".\0", "\0")
    folded = folded.replace(".0\0", "\0")  # pandas writes 7.0 in a column that had a gap.
    keys = (
        list(map(str.strip, folded.split("\0")[:-1])) if folded != joined or " " in joined else []
    )
    if len(set(keys)) < len(keys) == len(names):
        key = keys[pd.Index(keys, dtype=object).duplicated().argmax()]
        first, second = names[np.array(keys, dtype=object) == key][:2]
        said.append(f"Spelling matters: {first!r} and {second!r} are different nodes.")


def _flaw(names: np.ndarray, ids: np.ndarray) -> str | None:
    seen: dict[str, Any] = {}
    for name, own in zip(names, ids, strict=True):
        if not name:
            return f"node {own!r} has no"
        if seen.setdefault(name, own) != own:
            return f"nodes {seen[name]!r} and {own!r} have the same"
    return None
