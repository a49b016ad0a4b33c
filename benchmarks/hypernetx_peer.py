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


def labels(parts):
    return {v: i for i, part in enumerate(parts) for v in part}


jobs = {
    "modularity": lambda: peer.modularity(h, list(map(set, task["parts"])), peer.linear),
    "kumar": lambda: labels(peer.kumar(h)),
    "last step": lambda: labels(peer.last_step(h, peer.kumar(h), peer.linear)),
}
for name in task["jobs"]:
    start = time.process_time()
    result = jobs[name]()
    print(json.dumps([name, time.process_time() - start, result]), flush=True)
