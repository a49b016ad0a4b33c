"""Reads graphs from the files that people really save."""

from mnc.io._edge_list import read_graph

__all__ = ["read_graph"]
