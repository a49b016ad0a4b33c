"""Reads graphs from the files that people really save, and writes files that read back the same."""

from mnc.io._read_graph import read_graph
from mnc.io._read_hypergraph import read_hypergraph
from mnc.io._write import write_graph, write_hypergraph

__all__ = ["read_graph", "read_hypergraph", "write_graph", "write_hypergraph"]
