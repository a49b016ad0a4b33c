"""Reads Cytoscape's simple interaction format: a node, a kind of edge, and its neighbours."""

import numpy as np
import pandas as pd

from mnc.io._columns import objects
from mnc.io._draft import Draft
from mnc.io._table import Origin, plain_spaces


def from_sif(origin: Origin, text: str) -> Draft:
    """Return the graph of a SIF file. If it has a tab, names may hold spaces."""
    separator = "\t" if "\t" in text else None
    position: dict[str, int] = {}
    edges, kinds, lines = [], [], []
    for number, line in enumerate(plain_spaces(text).split("\n"), 1):
        cells = list(filter(None, map(str.strip, line.split(separator))))
        if len(cells) == 2:
            raise origin.error(number, "SIF needs a kind of edge between the names. Add one.")
        nodes = [position.setdefault(name, len(position)) for name in cells[:1] + cells[2:]]
        for neighbour in nodes[1:]:
            edges.append((nodes[0], neighbour))
            kinds.append(cells[1])
            lines.append(number)
    if not position:
        raise origin.error(1, "it is empty. Check that it was saved whole.")
    draft = Draft(origin, objects(position), np.array(edges, np.int64).reshape(-1, 2))
    draft.edge_columns["interaction"] = pd.Series(kinds, lines, dtype=object)
    return draft
