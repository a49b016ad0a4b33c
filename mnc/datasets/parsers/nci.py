"""Molecules screened by the National Cancer Institute, in the TU Dortmund layout."""

from functools import partial
from typing import TYPE_CHECKING

import igraph as ig
import numpy as np
import pandas as pd

from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import table

if TYPE_CHECKING:
    from mnc.graph_embeddings import Collection


def parse(paths: Paths) -> "Collection":
    """Each graph has a ``label``, 1 if active, and each node an ``atom``, a type from 1."""
    from mnc.graph_embeddings import Collection  # Loading any dataset imports this file.

    arcs, owners, labels, atoms = (
        pd.read_csv(paths[role], header=None).to_numpy().squeeze()
        for role in ("edges", "graphs", "labels", "atoms")
    )
    # Nodes come from `owners`, since some have no edge. Each edge is listed both ways.
    starts = np.searchsorted(owners, np.arange(len(labels) + 1) + 1)
    edges = arcs[arcs[:, 0] < arcs[:, 1]] - 1
    edges = edges[np.argsort(edges[:, 0], kind="stable")]
    parts = np.split(edges, np.searchsorted(edges[:, 0], starts[1:-1]))
    return Collection(
        ig.Graph(
            int(end - start),
            (part - start).tolist(),
            graph_attrs={"label": label},
            vertex_attrs={"atom": atoms[start:end].tolist()},
        )
        for start, end, part, label in zip(starts, starts[1:], parts, labels.tolist(), strict=False)
    )


def stand_in(seed: int) -> dict[str, str]:
    """Chains with branches and rings. The active ones are larger, and richer in one atom."""
    rng = np.random.default_rng(seed)
    labels = np.arange(300) // 150
    sizes = rng.integers(8, 30 + 12 * labels)
    owners, starts = np.arange(300).repeat(sizes), (sizes.cumsum() - sizes).repeat(sizes)
    nodes = np.arange(len(owners))
    parents = np.maximum(starts, nodes - rng.choice([1, 1, 2], len(nodes)))
    closes_ring = (nodes - 6 >= starts) & (rng.random(len(nodes)) < 0.1)
    edges = np.r_[np.c_[parents, nodes][nodes > starts], np.c_[nodes - 6, nodes][closes_ring]] + 1
    columns = {
        "edges": dict(zip("uv", np.r_[edges, edges[:, ::-1]].T, strict=True)),
        "graphs": {"graph": owners + 1},
        "labels": {"label": labels},
        "atoms": {"atom": 3 - rng.binomial(2, 0.13 + 0.08 * labels[owners])},
    }
    return {role: table(part, header=False) for role, part in columns.items()}


DATASETS = {
    "nci1": Dataset("NCI1", "nci1", parse, partial(stand_in, 1)),
    "nci109": Dataset("NCI109", "nci109", parse, partial(stand_in, 109)),
}
