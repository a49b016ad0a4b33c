"""Hypergraphs against HyperNetX and XGI, and how the linear jobs grow.

HyperNetX needs pandas 2. Install it in an environment of its own, and name that environment's
Python in MNC_HYPERNETX_PYTHON. Its runs take about four minutes.
"""

import json
import math
import os
import subprocess
import tracemalloc
from functools import partial
from pathlib import Path

import igraph as ig
import numpy as np
import xgi
from timing import compare, row, seconds

import mnc
from mnc import hypergraphs
from mnc.core.notices import collect_notices

school = mnc.datasets.load("contacts-primary")
theirs = school.to_xgi()
measures = [xgi.simplicial_fraction, xgi.edit_simpliciality, xgi.face_edit_simpliciality]
compare(
    "Simpliciality, primary school",
    lambda: hypergraphs.simpliciality(school),
    {"xgi": lambda: [measure(theirs) for measure in measures]},
    target=10,
    same=np.allclose,
)
chances = [2 / math.comb(2999, d - 1) for d in (2, 3)]
compare(
    "Binomial hypergraph, n = 3,000",
    lambda: len(mnc.models.binomial_hypergraph(3000, p=[0, *chances], seed=1).sizes),
    {"xgi": lambda: xgi.fast_random_hypergraph(3000, chances, seed=1).num_edges},
    target=2,
    same=partial(math.isclose, rel_tol=0.08),
)


def hypernetx(h, jobs, parts=()):
    """Return HyperNetX's time and result for each job."""
    task = {"edges": list(map(sorted, h.edges)), "jobs": jobs, "parts": parts}
    script = Path(__file__).with_name("hypernetx_peer.py")
    lines = subprocess.check_output([python, script], input=json.dumps(task), text=True)
    return {name: rest for name, *rest in map(json.loads, lines.splitlines())}


if python := os.environ.get("MNC_HYPERNETX_PYTHON"):
    # h-Louvain is in no package. HyperNetX's search for the same modularity is Kumar, then moves.
    drawn = mnc.models.h_abcd(300, min_size=40, max_size=80, xi=0.5, purity="linear", seed=7)
    noisy = mnc.Hypergraph([list(map(str, edge)) for edge in drawn.edges])
    peer_time, peer_parts = hypernetx(noisy, ["last step"])["last step"]
    our_time, parts = seconds(lambda: hypergraphs.detect(noisy, tau=1, seed=1))
    ours, theirs = (hypergraphs.modularity(noisy, p, tau=1) for p in (parts, peer_parts))
    assert ours > theirs - 0.005
    job = f"h-Louvain, 30 tries, h-ABCD of 300 nodes; modularity {ours:.3f} against {theirs:.3f}"
    row(job, "HyperNetX, Kumar and `last_step`", peer_time, our_time, target=2)

    labels, names = np.array(school.vs["community"]), np.array(school.nodes)
    classes = [names[labels == label].tolist() for label in np.unique(labels)]
    peer = hypernetx(school, ["modularity", "kumar"], classes)
    linear = partial(hypergraphs.modularity, school, tau=1)

    our_time, value = seconds(lambda: linear("community"))
    assert math.isclose(value, peer["modularity"][1])
    row("Modularity, primary school", "HyperNetX", peer["modularity"][0], our_time, target=100)
    our_time, parts = seconds(lambda: hypergraphs.detect(school, "kumar", seed=1))
    assert linear(parts) > linear(peer["kumar"][1]) - 0.005
    row("Kumar, primary school", "HyperNetX", peer["kumar"][0], our_time, target=100)
else:
    print("HyperNetX is left out: set MNC_HYPERNETX_PYTHON.")

print("\n| Job | Incidences | Parts | Time | Peak bytes per incidence |")
rng = np.random.default_rng(1)
for incidences in (10**5, 10**6):
    n, sizes = incidences // 10, rng.integers(2, 7, incidences // 4)
    with collect_notices():
        h = mnc.Hypergraph.from_arrays(ig.Graph(n), rng.integers(n, size=sizes.sum()), sizes)
    jobs = {
        "modularity": partial(hypergraphs.modularity, h, np.arange(n) // 10),
        "two_section": partial(hypergraphs.two_section, h),
        "core": partial(hypergraphs.core, h, k=5, t=0.7),
    }
    for name, job in jobs.items():
        time = seconds(job)[0]
        tracemalloc.start()
        job()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| {name} | {incidences:,} | {n // 10:,} | {time:.3g} s | {peak / incidences:.0f} |")
