"""ABCD and LFR beside their peers, each as far as its own graph object."""

import networkit as nk
from abcd_graph import ABCDGraph, ABCDParams
from peak_memory import measure_python
from timing import compare

import mnc

nk.setNumberOfThreads(1)
PEAK = """
import time, mnc
mnc.models.abcd(100, seed=1)
start = time.process_time()
g = mnc.models.abcd(10**6, max_degree=1000, min_size=50, max_size=3981, xi=0.3, seed=1)
print(time.process_time() - start)
"""


def ranges(n):
    return {"max_degree": int(n**0.5), "min_size": 50, "max_size": int(n**0.6)}


def abcd_graph(n):
    parameters = ABCDParams(
        vcount=n,
        gamma=2.5,
        min_degree=5,
        max_degree=int(n**0.5),
        beta=1.5,
        min_community_size=50,
        max_community_size=int(n**0.6),
        xi=0.3,
    )
    return ABCDGraph(parameters).build()


def networkit_lfr(n):
    generator = nk.generators.LFRGenerator(n)
    generator.generatePowerlawDegreeSequence(13, int(n**0.5), -2.5)
    generator.generatePowerlawCommunitySizeSequence(50, int(n**0.6), -1.5)
    generator.setMu(0.3)
    return generator.generate()


def bench(n, abcd_target):
    compare(
        f"ABCD, n = {n:,}",
        lambda: mnc.models.abcd(n, **ranges(n), xi=0.3, seed=1),
        {"abcd-graph": lambda: abcd_graph(n)},
        target=abcd_target,
    )
    # networkit takes the mean degree; give mnc the very degrees that it drew.
    drawn = networkit_lfr(n)
    degrees = [drawn.degree(v) for v in range(n)]
    compare(
        f"LFR, n = {n:,}",
        lambda: mnc.models.lfr(degrees=degrees, **ranges(n), mu=0.3, seed=1),
        {"networkit": lambda: networkit_lfr(n)},
        target=2,
        same=lambda ours, peer: abs(ours.ecount() / peer.numberOfEdges() - 1) < 0.05,
    )


largest = measure_python(PEAK)
seconds, gigabytes = float(largest.output), largest.peak_bytes / 1e9
verdict = "met" if gigabytes < 2 else "MISSED"
print(f"| ABCD, n = 1,000,000 | | | {seconds:.3g} s | {gigabytes:.2f} GB | 2 GB, {verdict} |")
bench(10_000, abcd_target=2)
bench(100_000, abcd_target=30)
