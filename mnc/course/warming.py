"""Compiles the kernels ahead of the first lesson, by running the functions' own examples."""

import contextlib
import doctest
import inspect
import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import mnc

# In the order of the chapters, so that the first lessons are ready first.
TOPICS = (
    "structure",
    "models",
    "centrality",
    "correlations",
    "communities",
    "embeddings",
    "hypergraphs",
    "overlapping",
    "graph_embeddings",
    "robustness",
    "roads",
    "geometry",
)
# Kernels that only an option reaches.
OPTIONS = {
    "structure": """
        >>> mnc.plot.layout(ig.Graph.Ring(2000))
    """,
    "centrality": """
        >>> ring = ig.Graph.Ring(5)
        >>> ring.es["km"] = 2
        >>> mnc.centrality.table(ring, ["efficiency", "weighted_coreness"], length="km")
        >>> mnc.centrality.group_table(ring, [0, 0, 1, 1, 1], ["betweenness"])
    """,
    "embeddings": """
        >>> mnc.embeddings.project(np.eye(6), method="umap")
    """,
    "graph_embeddings": """
        >>> bags = {"wide": [[-3], [3]], "narrow": [[-1], [1]]}
        >>> mnc.graph_embeddings.linear_transport(bags, references=2, smoothing=0.1)
    """,
}


def warm() -> Iterator[str]:
    """Compile one topic after another, and name each as it begins."""
    import igraph as ig
    import numpy as np
    import pandas as pd

    from mnc.core.notices import collect_notices

    names = {"mnc": mnc, "ig": ig, "np": np, "pd": pd}
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for topic in TOPICS:
            yield topic
            module = getattr(mnc, topic)
            with collect_notices(), contextlib.redirect_stdout(io.StringIO()):
                for name in module.__all__:
                    _run_examples(inspect.getdoc(getattr(module, name)) or "", dict(names))
                _run_examples(OPTIONS.get(topic, ""), dict(names))


def warm_in_background() -> None:
    """Start ``mnc warm`` beside JupyterLab. It gives way to lessons, and ends by itself."""
    import psutil

    warming = psutil.Popen(
        # -P keeps a student's own random.py, in the current folder, from being imported.
        [sys.executable, "-P", "-m", "mnc", "warm"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    with contextlib.suppress(psutil.Error):
        warming.nice(psutil.IDLE_PRIORITY_CLASS if psutil.WINDOWS else 19)


def _run_examples(text: str, names: dict[str, Any]) -> None:
    for example in doctest.DocTestParser().get_examples(text):
        if example.exc_msg is None and not example.options.get(doctest.SKIP):
            exec(example.source, names)
