"""Reads JSON as d3, networkx and Cytoscape write it.

networkx's readers each take one dialect, drop repeated edges, and miss d3's links by position.
"""

import json
from typing import Any

from mnc.io.draft import Draft, Listing
from mnc.io.origin import Origin
from mnc.io.tables.cells import as_cell

AS_TABLE = "If it is a table, read it with pandas.read_json, and pass that."
END_KEYS = [("source", "from"), ("target", "to")]


def parse_json(origin: Origin, text: str) -> Any:
    """Return the document in a JSON file."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too deep, or too long a number")
        problem = f"broken JSON ({cause}). Correct it, or export it again."
        raise origin.error(getattr(error, "lineno", 1), problem) from None


def read(origin: Origin, text: str) -> Draft:
    """Return the graph of a JSON file. Errors count its records from 1."""
    document, listing = parse_json(origin, text), Listing(origin)
    origin.unit = "record"
    nodes, edges = _lists(origin, document)
    ends = [_end(origin, i, edge, keys) for i, edge in enumerate(edges, 1) for keys in END_KEYS]
    key = next((k for k in ("id", "key", "name", "label") if all(k in n for n in nodes)), None)
    ids = [_name(node[key] if key else i) for i, node in enumerate(nodes)]
    # In d3, a link holds the positions of its nodes, unless they have ids.
    ends, are_texts = list(map(_name, ends)), str in map(type, ends)
    by_name = not set(ids).isdisjoint(ends) if are_texts else key == "id" and {*ids} >= {*ends}
    if ends and not by_name and {*map(str, range(len(ids)))}.issuperset(ends):
        key, ids = (key, ids) if key == "id" else (None, list(map(str, range(len(ids)))))
        ends = [ids[int(end)] for end in ends]
    for i, (name, node) in enumerate(zip(ids, nodes, strict=True), 1):
        listing.add_node(i, name, {title: value for title, value in node.items() if title != key})
    about = document if isinstance(document, dict) else {}
    for i, edge in enumerate(edges):
        listing.add_edge(i + 1, ends[2 * i : 2 * i + 2], edge)
    for part in (about.get("graph"), about.get("data")):
        listing.attributes |= part if isinstance(part, dict) else {}
    draft, graphology = listing.draft(), _record(about.get("options")).get("type") == "directed"
    draft.directed = about["directed"] is True if "directed" in about else graphology or None
    return draft


def _lists(origin: Origin, document: Any) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Return the records of the nodes and those of the edges."""
    match document:
        case {"incidences": _}:
            raise origin.refusal("is HIF. Read it with mnc.read_hypergraph.")
        case {"elements": inner} | {"graph": {"nodes": list()} as inner} if "nodes" not in document:
            return _lists(origin, inner)
        case {"nodes": list(nodes), "adjacency": list(lists)} if len(nodes) == len(lists):
            nodes, edges = list(map(_record, nodes)), []
            for node, neighbours in zip(nodes, lists, strict=True):
                for edge in map(_record, neighbours if isinstance(neighbours, list) else []):
                    edges.append({"source": node.get("id"), "target": edge.pop("id", None), **edge})
            return nodes, edges
        case {"links": list(edges)} | {"edges": list(edges)}:
            if isinstance(nodes := document.get("nodes", []), list):
                return list(map(_record, nodes)), list(map(_record, edges))
        case [_, *_]:
            nodes, edges = [], []
            for record in map(_record, document):
                is_node = "id" in record and record.keys().isdisjoint(END_KEYS[0])
                (nodes if is_node else edges).append(record)
            return nodes, edges
        case {"children": list()}:  # A tree
            nodes, edges = [document], []
            for i, node in enumerate(nodes):
                children = node.pop("children") if type(node.get("children")) is list else []
                for j, child in enumerate(map(_record, children), len(nodes)):
                    edges.append({"source": node.get("id", i), "target": child.get("id", j)})
                    nodes.append(child)
            return nodes, edges
        case dict() if {*map(type, document.values())} == {list} and "nodes" not in document:
            edges = [{"source": u, "target": v} for u in document for v in document[u]]
            is_apart = document.keys().isdisjoint(_name(edge["target"]) for edge in edges)
            if is_apart and origin.options.two_mode is None:
                as_nodes = {False: "nodes and their neighbours", True: "two kinds of node"}
                raise origin.error(1, f"its keys could be titles. {AS_TABLE}", two_mode=as_nodes)
            return [{"id": name} for name in document], edges
    raise origin.refusal(f'is JSON with no list of "links" or "edges". {AS_TABLE}')


def _record(item: Any) -> dict[str, Any]:
    if isinstance(item, list) and len(item) in (2, 3):
        return dict(zip(("source", "target", "weight"), item, strict=False))
    if not isinstance(item, dict):
        return {"id": item}
    item |= item.pop("attributes") if isinstance(item.get("attributes"), dict) else {}
    inner = item.get("data")  # Cytoscape's values, beside those of its drawing
    return inner if isinstance(inner, dict) and not {"id", "source"} & item.keys() else item


def _end(origin: Origin, number: int, edge: dict[str, Any], keys: tuple[str, str]) -> Any:
    key = next((key for key in edge if key.lower() in keys and edge[key] is not None), None)
    if key is None:
        raise origin.error(number, f'this edge has no "{keys[0]}". Add it.')
    end = edge.pop(key)  # Once it has drawn them, d3 puts whole nodes here.
    return end.get("id", end.get("index", end)) if isinstance(end, dict) else end


def _name(value: Any) -> str:
    value = str(tuple(value)) if isinstance(value, list) else value  # networkx's tuples
    return value if isinstance(value, str) else as_cell(value)
