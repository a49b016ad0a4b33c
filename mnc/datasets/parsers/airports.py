"""Passenger flights between US airports."""

from itertools import permutations

import igraph as ig
import numpy as np

from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import social_edges, table
from mnc.io import read_graph

# The codes that lessons look up, with a rough place for each state.
LOOKED_UP = {
    "CA": ["LAX", "SFO", "SAN", "OAK", "SJC", "SMF", "FAT", "MCE", "VIS"],
    "NY": ["JFK", "LGA"],
    "IL": ["ORD"],
    "GA": ["ATL"],
    "TX": ["DFW"],
    "MN": ["MSP", "MQT"],
}
PLACES = {
    "CA": (-120, 36),
    "NY": (-75, 42),
    "IL": (-89, 40),
    "GA": (-83, 33),
    "TX": (-99, 31),
    "MN": (-94, 46),
}


def parse(paths: Paths) -> ig.Graph:
    """Directed, with loops; ``weight`` is passengers. Nodes have a place, state and city."""
    return read_graph(
        paths["edges"], directed=True, nodes=paths["nodes"], weight="total_passengers"
    )


def stand_in() -> dict[str, str]:
    """A hub-and-spoke network over six states, in which most routes are flown both ways."""
    rng = np.random.default_rng(0)
    states = np.repeat(list(LOOKED_UP), 25)
    made_up = {state: [f"{state[0]}{i:02}" for i in range(25)] for state in LOOKED_UP}
    codes = np.ravel([(known + made_up[state])[:25] for state, known in LOOKED_UP.items()])
    edges = social_edges(states, min_degree=3, noise=0.7)
    ring = np.c_[np.arange(len(codes)), np.roll(np.arange(len(codes)), 1)]
    arcs = np.unique(np.vstack([edges, edges[len(edges) // 10 :, ::-1], ring, [[0, 0]]]), axis=0)
    # Section 3.7 turns on two airports that, within their state, fly only to each other.
    pair = np.flatnonzero(np.isin(codes, ["MCE", "VIS"]))
    apart = np.isin(arcs, pair).any(axis=1) & (states[arcs] == "CA").all(axis=1)
    hub = codes.tolist().index("ORD")
    arcs = np.unique([*arcs[~apart], *permutations([*pair, hub], 2)], axis=0)
    lon, lat = (np.array([PLACES[state] for state in states]) + rng.normal(0, 1.5, (150, 2))).T
    passengers = rng.lognormal(8, 2, len(arcs)).astype(int) + 1
    routes = {"orig_airport": codes[arcs[:, 0]], "dest_airport": codes[arcs[:, 1]]}
    return {
        "edges": table({**routes, "total_passengers": passengers}),
        "nodes": table({"airport": codes, "lon": lon, "lat": lat, "state": states, "city": codes}),
    }


DATASETS = {"airports": Dataset("US airports", "airports", parse, stand_in)}
