"""Chapter 3's tables of airports, which its problems and `mnc check-book` both rest on."""

import igraph as ig
import pandas as pd

from mnc import centrality


def six_measures(g: ig.Graph) -> pd.DataFrame:
    """Return the columns of Table 3.5, each with its own treatment of weights and directions."""
    measures = ["degree", "pagerank", "authority", "hub", "betweenness"]
    return centrality.table(g, measures, weight="weight").join(
        centrality.table(g, "harmonic", mode="all")
    )


def within_state(airports: ig.Graph, state: str) -> ig.Graph:
    """Return a state's airports and the flights among them, without loops."""
    return airports.induced_subgraph(airports.vs.select(state=state)).simplify(combine_edges="sum")
