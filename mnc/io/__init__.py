"""Reads graphs from the files that people really save."""

from mnc.io._edge_list import read_graph
from mnc.io._hyperedges import read_hypergraph

__all__ = ["read_graph", "read_hypergraph"]
