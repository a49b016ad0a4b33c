"""Graphs with planted communities for chapter 5's explorers, and the code that draws them."""

from typing import Any

import igraph as ig
import numpy as np

from mnc import models
from mnc.core.seeds import seeded

GROUPS, GROUP_SIZE, MEAN_DEGREE = 6, 50, 12
SIZES = [65, 58, 50, 47, 42, 38]
SHAPE: dict[str, Any] = {"n": sum(SIZES), "min_degree": 8, "max_degree": 25, "sizes": SIZES}
BENCHMARKS = ["ABCD", "ABCD, local", "LFR", "block model"]


def arguments_code(options: dict[str, Any]) -> str:
    """Write options as the keywords of a call."""
    return ", ".join(f"{name}={value}" for name, value in options.items())


def benchmark_graph(name: str, noise: float, seed: int) -> tuple[ig.Graph, str]:
    """Draw a benchmark graph, and give the code that draws it."""
    if name == "block model":
        between = MEAN_DEGREE * noise / (GROUPS * GROUP_SIZE)
        extra = MEAN_DEGREE * (1 - noise) / GROUP_SIZE
        between, extra = round(between, 4), round(extra, 4)
        with seeded(seed):
            g = ig.Graph.SBM((between + extra * np.eye(GROUPS)).tolist(), [GROUP_SIZE] * GROUPS)
        g.vs["community"] = [v // GROUP_SIZE for v in range(g.vcount())]
        return g, (
            f"with mnc.seeded({seed}):\n"
            f"    g = ig.Graph.SBM(({between} + {extra} * np.eye({GROUPS})).tolist(), "
            f"[{GROUP_SIZE}] * {GROUPS})\n"
            f'g.vs["community"] = [v // {GROUP_SIZE} for v in range(g.vcount())]'
        )
    model: Any = models.lfr if name == "LFR" else models.abcd
    options = SHAPE | {"mu" if name == "LFR" else "xi": noise, "seed": seed}
    if name == "ABCD, local":
        options["local"] = True
    return model(**options), f"g = mnc.models.{model.__name__}({arguments_code(options)})"
