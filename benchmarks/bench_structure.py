"""Chapter 1's statistics and the power-law fit, beside igraph and powerlaw."""

import igraph as ig
from timing import compare

import mnc

github, grid = mnc.datasets.load("github"), mnc.datasets.load("grid-europe")


def same_counts(ours, histogram):
    return ours.tolist() == [count for _, _, count in histogram.bins()]


compare(
    "`summary`, GitHub",
    lambda: mnc.structure.summary(github),
    {"igraph `diameter` alone": github.diameter},
    target=50,
    same=lambda ours, diameter: ours["diameter"] == diameter,
)
# Inputs on which the bounds rule out little.
with mnc.seeded(1):
    others = {
        "100 × 100 lattice": ig.Graph.Lattice([100, 100]),
        "G(10,000, 30,000)": ig.Graph.Erdos_Renyi(10_000, m=30_000),
    }
for name, g in others.items():
    compare(
        f"`diameter`, {name}",
        lambda g=g: mnc.structure.diameter(g),
        {"igraph": g.diameter},
        target=2,
        same=int.__eq__,
    )
for name, g, target in [("GitHub", github, 20), ("European grid", grid, 1)]:
    compare(
        f"`distance_counts`, {name}",
        lambda g=g: mnc.structure.distance_counts(g),
        {"igraph `path_length_hist`": g.path_length_hist},
        target=target,
        same=same_counts,
    )
degrees = [d for d in github.degree() if d]
compare(
    "`fit_power_law`, GitHub",
    lambda: mnc.structure.fit_power_law(degrees),
    # igraph always adds a p-value; this precision reduces it to a single resample.
    {"igraph": lambda: ig.power_law_fit(degrees, method="discrete", p_precision=0.5)},
    target=2,
    same=lambda ours, theirs: abs(ours.gamma - theirs.alpha) < 1e-3,
)
