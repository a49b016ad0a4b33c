"""Networks seen at several sizes: snapshots of CAIDA and Gnutella, and three with time stamps."""

import gzip
from functools import partial

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array, from_edges
from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import table
from mnc.models import girg

CAIDA_MONTHS = ("2004-01", "2005-03", "2007-09", "2007-11")
GNUTELLA_DAYS = ("04", "05", "06", "08", "09", "24", "25", "30", "31")


def _named(rows: pd.DataFrame, *, directed: bool) -> ig.Graph:
    """Join the ids in the first two columns, which become the nodes' names."""
    ends, ids = pd.factorize(rows.iloc[:, :2].to_numpy().ravel(), sort=True)
    g = from_edges(len(ids), ends.reshape(-1, 2), directed=directed)
    g.vs["name"] = list(map(str, ids.tolist()))
    return g


def parse_snapshot(role: str, paths: Paths) -> ig.Graph:
    """Simple and undirected. CAIDA's third column is a kind of relationship, and is left out."""
    rows = pd.read_csv(paths[role], sep="\t", comment="#", header=None)
    return _named(rows, directed=False).simplify()


def parse_timed(role: str, separator: str, paths: Paths) -> ig.Graph:
    """An arc for each row, with its ``time`` in Unix seconds. Ratings are left out."""
    rows = pd.read_csv(paths[role], sep=separator, header=None)
    g = _named(rows, directed=True)
    g.es["time"] = rows.iloc[:, -1].astype(float).tolist()
    return g


def _rows(n: int, separator: str) -> str:
    """A GIRG whose nodes arrive one by one, each with its edges to the earlier ones."""
    earlier, later = edge_array(girg(n, mean_degree=4, form="paper", seed=n)).T
    columns = {"from": later, "to": earlier, "time": later + np.int64(10**9)}
    return table(columns, separator=separator, header=False)


def snapshot_stand_in(role: str, n: int) -> dict[str, str]:
    """Rows separated by tabs."""
    return {role: _rows(n, "\t")}


def ratings_stand_in(role: str, n: int) -> dict[str, bytes]:
    """Compressed rows separated by commas."""
    return {role: gzip.compress(_rows(n, ",").encode())}


DATASETS = {
    **{
        f"{source}-{role}": Dataset(
            title.format(role),
            source,
            partial(parse_snapshot, role),
            partial(snapshot_stand_in, role, 600 + 200 * i),
        )
        for source, title, roles in [
            ("caida", "Autonomous systems (CAIDA, {})", CAIDA_MONTHS),
            ("gnutella", "Gnutella hosts (2002-08-{})", GNUTELLA_DAYS),
        ]
        for i, role in enumerate(roles)
    },
    **{
        f"bitcoin-{role}": Dataset(
            f"Bitcoin {site} ratings",
            "bitcoin-ratings",
            partial(parse_timed, role, ","),
            partial(ratings_stand_in, role, n),
        )
        for role, site, n in [("otc", "OTC", 1500), ("alpha", "Alpha", 1000)]
    },
    "college-messages": Dataset(
        "College messages",
        "college-messages",
        partial(parse_timed, "edges", " "),
        lambda: {"edges": _rows(800, " ")},
    ),
}
