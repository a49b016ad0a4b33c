"""Measures, communities and embeddings of hypergraphs (chapter 7).

Each function also takes a hypergraph of XGI's, or a graph, whose edges count as hyperedges
and keep their weights. To ignore those, pass ``mnc.Hypergraph.from_graph(g, weight=None)``.
"""

from mnc.hypergraphs._detect import detect
from mnc.hypergraphs._modularity import composition, modularity
from mnc.hypergraphs._simpliciality import simpliciality
from mnc.hypergraphs.cores import core, coreness
from mnc.hypergraphs.embedding import convolve, embed
from mnc.hypergraphs.nesting import SimplicialRatio, simplicial_ratio
from mnc.hypergraphs.part import dense_part
from mnc.hypergraphs.projections import incidence_graph, line_graph, s_graph, two_section
from mnc.hypergraphs.statistics import degree_size_correlation, motif_counts, rich_club, summary
from mnc.hypergraphs.walks import s_centrality, s_components, s_profile

__all__ = [
    "SimplicialRatio",
    "composition",
    "convolve",
    "core",
    "coreness",
    "degree_size_correlation",
    "dense_part",
    "detect",
    "embed",
    "incidence_graph",
    "line_graph",
    "modularity",
    "motif_counts",
    "rich_club",
    "s_centrality",
    "s_components",
    "s_graph",
    "s_profile",
    "simplicial_ratio",
    "simpliciality",
    "summary",
    "two_section",
]
