"""The whole command, from starting Python to the saved page. No peer makes such a report."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import igraph as ig

import mnc


def run(g, folder):
    source, page = folder / "edges.csv", folder / "report.html"
    source.write_text("source,target\n" + "".join(f"n{u},n{v}\n" for u, v in g.get_edgelist()))
    command = [sys.executable, "-m", "mnc", "report", source, "-o", page]
    before, start = os.times(), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    wall, after = time.perf_counter() - start, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    assert page.read_text("utf-8").count("<img") == 9
    return cpu, wall, page.stat().st_size / 1e6


with mnc.seeded(1):
    graphs = {
        "karate": mnc.datasets.load("karate"),
        "GitHub": mnc.datasets.load("github"),
        "power law, 10⁵ nodes": ig.Graph.Static_Power_Law(10**5, 5 * 10**5, 2.3),
        "316 × 316 grid": ig.Graph.Lattice([316, 316], circular=False),
    }
with tempfile.TemporaryDirectory() as folder:
    run(graphs["karate"], Path(folder))  # compiles
    for name, g in graphs.items():
        cpu, wall, size = run(g, Path(folder))
        print(
            f"| Report, {name} | {cpu:.3g} s CPU | {wall:.3g} s wall | {size:.1f} MB |",
            flush=True,
        )
