"""Times HyperNetX for bench_hypergraphs.py. It needs pandas 2, so another Python runs it."""

import json
import sys
import time
import warnings

import hypernetx
from hypernetx.algorithms.clustering import hypergraph_modularity as peer

warnings.simplefilter("ignore")
task = json.load(sys.stdin)
h = hypernetx.Hypergraph(dict(enumerate(task["edges"])))
jobs = {
    "modularity": lambda: peer.modularity(h, list(map(set, task["parts"])), peer.linear),
    "kumar": lambda: {v: i for i, part in enumerate(peer.kumar(h)) for v in part},
}
for name, job in jobs.items():
    start = time.process_time()
    result = job()
    print(json.dumps([name, time.process_time() - start, result]), flush=True)
