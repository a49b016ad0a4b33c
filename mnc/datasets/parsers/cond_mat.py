"""Co-authors of condensed-matter preprints, in three growing snapshots."""

import gzip
import itertools
import struct
from functools import partial

import igraph as ig
import numpy as np

from mnc.datasets._catalogue import Dataset, Paths

# graph-tool's binary format: magic bytes, version 1, little-endian.
GT_START = b"\xe2\x9b\xbe gt\x01\x00"
YEARS = ("1999", "2003", "2005")


def parse(year: str, paths: Paths) -> ig.Graph:
    """Nodes are positions, isolated ones too. The authors' names and the weights are left out."""
    data = gzip.decompress(paths[year].read_bytes())
    (comment,) = struct.unpack_from("<Q", data, len(GT_START))
    at = len(GT_START) + 8 + comment
    directed, n = struct.unpack_from("<?Q", data, at)
    at += 9
    edges: list[tuple[int, int]] = []
    for u in range(n):
        # A count, then the neighbours. Up to 65,536 nodes, each takes two bytes.
        (count,) = struct.unpack_from("<Q", data, at)
        edges += ((u, v) for v in struct.unpack_from(f"<{count}H", data, at + 8))
        at += 8 + 2 * count
    return ig.Graph(n, edges, directed)


def stand_in(year: str) -> dict[str, bytes]:
    """A union of small cliques, one per paper, in which a few authors write many papers."""
    rng = np.random.default_rng(0)
    n = 1000 * (1 + YEARS.index(year))
    activity = (np.arange(n) + 20.0) ** -0.6
    later: list[set[int]] = [set() for _ in range(n)]
    for size in rng.integers(2, 6, n):
        authors = rng.choice(n, size, replace=False, p=activity / activity.sum())
        for u, v in itertools.combinations(sorted(authors.tolist()), 2):
            later[u].add(v)
    rows = (struct.pack(f"<Q{len(row)}H", len(row), *sorted(row)) for row in later)
    return {year: gzip.compress(GT_START + struct.pack("<Q?Q", 0, False, n) + b"".join(rows))}


DATASETS = {
    f"cond-mat-{year}": Dataset(
        f"Co-authors (cond-mat, {year})", "cond-mat", partial(parse, year), partial(stand_in, year)
    )
    for year in YEARS
}
