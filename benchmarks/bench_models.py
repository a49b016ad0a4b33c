"""Chapter 2's models, beside igraph and networkit."""

import igraph as ig
import networkit as nk
from timing import compare

import mnc

nk.setNumberOfThreads(1)
github = mnc.datasets.load("github")
theirs = nk.Graph(github.vcount())
for edge in github.get_edgelist():
    theirs.addEdge(*edge)
attempts = 10 * github.ecount()

compare(
    "`switch`, GitHub, 10 attempts an edge",
    lambda: mnc.models.switch(github, swaps=attempts, seed=1),
    {
        "igraph `rewire`": lambda: github.copy().rewire(attempts),
        "networkit `EdgeSwitching`": lambda: nk.randomization.EdgeSwitching(
            theirs, 10.0, False
        ).run(),
    },
    target=2,
)
weights = mnc.models.power_law_weights(200_000, gamma=2.5, min_degree=3)
compare(
    "`chung_lu`, 200,000 nodes",
    lambda: mnc.models.chung_lu(weights, seed=1),
    {"igraph `Static_Fitness`": lambda: ig.Graph.Static_Fitness(int(weights.sum() / 2), weights)},
    target=2,
    same=lambda ours, peer: ours.ecount() == peer.ecount(),
)
degrees = github.degree()
compare(
    "`configuration`, GitHub's degrees",
    lambda: mnc.models.configuration(degrees, seed=1),
    {
        "igraph `edge_switching_simple`": lambda: ig.Graph.Degree_Sequence(
            degrees, method="edge_switching_simple"
        )
    },
    target=2,
    same=lambda ours, peer: ours.degree() == peer.degree(),
)
