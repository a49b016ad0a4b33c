"""The Hypergraph Interchange Format (HIF): JSON lists of nodes, edges and incidences."""

import numbers
import sys
from collections.abc import Mapping
from typing import Any

import igraph as ig
import numpy as np

from mnc.core.errors import InputError
from mnc.core.graphs import node_index
from mnc.core.notices import notice
from mnc.core.records import as_columns


def node_records(g: ig.Graph) -> list[dict[str, Any]]:
    """Return each node's attributes, without its name and those it lacks."""
    columns = {key: g.vs[key] for key in g.vs.attributes() if key != "name"}
    return [
        {key: _plain(values[v]) for key, values in columns.items() if values[v] is not None}
        for v in range(g.vcount())
    ]


def encode(
    g: ig.Graph, owners: np.ndarray, members: np.ndarray, weights: np.ndarray
) -> dict[str, Any]:
    """Describe a hypergraph on the nodes of `g`. An id must be text or a whole number."""
    ids = [
        name if isinstance(name, str | int) else str(name) for name in map(_plain, node_index(g))
    ]
    if len(set(ids)) < len(ids):
        raise InputError("Two nodes have the same name once written as text. Rename one.")
    return {
        "network-type": "undirected",
        "metadata": {key: _plain(g[key]) for key in g.attributes()},
        "nodes": [{"node": v, "attrs": a} for v, a in zip(ids, node_records(g), strict=True)],
        # The standard has a field for the weight, but XGI reads only "attrs".
        "edges": [
            {"edge": e, "weight": w, "attrs": {"weight": w}} for e, w in enumerate(weights.tolist())
        ],
        "incidences": [
            {"edge": e, "node": ids[v]}
            for e, v in zip(owners.tolist(), members.tolist(), strict=True)
        ],
    }


def decode(document: Any) -> tuple[ig.Graph, np.ndarray, np.ndarray, list[float]]:
    """Return the nodes as a graph, and the members, sizes and weights of the hyperedges."""
    if not isinstance(document, Mapping) or "incidences" not in document:
        raise InputError(
            'This is not HIF, which is a JSON object with a list of "incidences". '
            "Export it as HIF, or save one hyperedge on each line of a text file."
        )
    incidences = _records(document, "incidences", "edge", "node")
    nodes, edges = (
        _described(document, "node", incidences),
        _described(document, "edge", incidences),
    )
    g = ig.Graph(len(nodes), vertex_attrs={"name": list(nodes)})
    for key, values in as_columns("It", list(nodes.values())).items():
        g.vs["label" if key == "name" else str(key)] = values
    if isinstance(document.get("metadata"), Mapping):
        for key, value in document["metadata"].items():
            g[str(key)] = value
    weights = [fields.pop("weight", 1) for fields in edges.values()]
    for edge, weight in zip(edges, weights, strict=True):
        if not isinstance(weight, numbers.Real) or weight <= 0 or not weight < sys.float_info.max:
            raise InputError(f"Edge {edge!r} has the weight {weight!r}. Make it a positive number.")
    lost = {f"the edges' {key!r}" for fields in edges.values() for key in fields}
    lost |= {f"the incidences' {key!r}" for record in incidences for key in _fields(record)}
    if lost:
        notice(f"A Hypergraph has no place for {', '.join(sorted(lost))}.")
    if document.get("network-type") == "asc":
        notice("Of this simplicial complex, only the faces that it lists become hyperedges.")
    owners, members = _numbered(incidences, "edge", edges), _numbered(incidences, "node", nodes)
    sizes = np.bincount(owners, minlength=len(edges))
    return g, members[np.argsort(owners, kind="stable")], sizes, weights


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def _records(document: Mapping[str, Any], section: str, *ids: str) -> list[dict[str, Any]]:
    records = document.get(section, [])
    for record in records if isinstance(records, list) else [None]:
        if not (
            isinstance(record, dict)
            and all(isinstance(record.get(key), str | numbers.Real | tuple) for key in ids)
            and isinstance(record.get("attrs", {}), dict)
        ):
            form = ", ".join(f'"{key}": …' for key in ids)
            raise InputError(
                f'In HIF, "{section}" is a list of records like {{{form}, "attrs": {{…}}}}. '
                f"Correct or remove {str(record)[:60]}."
            )
    return records


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    own = {key: record[key] for key in ("weight", "direction") if key in record}
    # JSON's null, as pandas writes a missing value, gives no value.
    fields = [*record.get("attrs", {}).items(), *own.items()]
    return {key: value for key, value in fields if value is not None}


def _described(
    document: Mapping[str, Any], kind: str, incidences: list[dict[str, Any]]
) -> dict[Any, dict[str, Any]]:
    """Map each node or edge to its fields: first those with a record, then the others."""
    found: dict[Any, dict[str, Any]] = {}
    for record in _records(document, f"{kind}s", kind):
        found.setdefault(record[kind], {}).update(_fields(record))
    for record in incidences:
        found.setdefault(record[kind], {})
    return found


def _numbered(incidences: list[dict[str, Any]], kind: str, ids: Mapping[Any, Any]) -> np.ndarray:
    position = {key: i for i, key in enumerate(ids)}
    return np.array([position[record[kind]] for record in incidences], np.int64)
