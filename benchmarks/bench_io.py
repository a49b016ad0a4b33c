"""Reading named edges beside networkx, igraph and pandas, and the other formats beside igraph."""

import json
import tempfile
from pathlib import Path

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
from timing import compare, row, seconds

import mnc
from mnc.core.notices import collect_notices


def write_edges(path, m, *, weighted=False):
    """Write m lines on m/10 named nodes with heavy-tailed degrees, some of them repeats."""
    rng = np.random.default_rng(m)
    names = np.array([f"user_{k:x}" for k in rng.permutation(m // 10).tolist()], dtype=object)
    ends = names[(rng.random((2, m)) ** 2 * len(names)).astype(int)]
    columns = [*ends, map(str, rng.random(m).round(4).tolist())] if weighted else ends
    path.write_text("".join(" ".join(cells) + "\n" for cells in zip(*columns, strict=True)))
    return path


def size(g):
    return (g.vcount(), g.ecount()) if isinstance(g, ig.Graph) else (len(g), g.size())


def by_pandas(path):
    frame = pd.read_csv(path, sep=" ", header=None, dtype=str, na_filter=False)
    return ig.Graph.DataFrame(frame, directed=False, use_vids=False).simplify(loops=False)


def bench(job, path, peers, target=2):
    compare(
        job,
        lambda: size(mnc.read_graph(path)),
        {name: lambda read=read: size(read(str(path))) for name, read in peers.items()},
        target=target,
        same=lambda ours, peer: ours == peer,
    )


def by_ncol(path):
    return ig.Graph.Read_Ncol(path, directed=False).simplify(loops=False, combine_edges="sum")


def by_node_link(path):
    return nx.node_link_graph(json.loads(Path(path).read_text()))


with tempfile.TemporaryDirectory() as name, collect_notices():
    folder = Path(name)
    million = write_edges(folder / "million.txt", 10**6)
    peers = {"networkx": nx.read_edgelist, "igraph": by_ncol, "pandas and igraph": by_pandas}
    bench("Read 10⁶ named edges", million, peers)
    weighted = write_edges(folder / "weighted.txt", 10**6, weighted=True)
    peers = {"networkx": nx.read_weighted_edgelist, "igraph": by_ncol}
    bench("Read 10⁶ weighted edges", weighted, peers)

    large = write_edges(folder / "large.txt", 10**7)
    ours, found = seconds(lambda: size(mnc.read_graph(large)))
    theirs, expected = seconds(lambda: size(nx.read_edgelist(large)))
    assert found == expected
    row("Read 10⁷ named edges", "networkx", theirs, ours, target=2)

    g = mnc.read_graph(write_edges(folder / "small.txt", 10**5, weighted=True))
    g.write_graphml(str(folder / "g.graphml"))
    g.write_gml(str(folder / "g.gml"))
    g.write_pajek(str(folder / "g.net"))
    nx.write_gexf(g.to_networkx(), folder / "g.gexf")
    (folder / "g.json").write_text(json.dumps(nx.node_link_data(g.to_networkx())))
    for job, file, peers in [
        ("JSON", "g.json", {"networkx": by_node_link}),
        ("GraphML", "g.graphml", {"networkx": nx.read_graphml, "igraph": ig.Graph.Read_GraphML}),
        ("GEXF", "g.gexf", {"networkx": nx.read_gexf}),
        ("GML", "g.gml", {"igraph": ig.Graph.Read_GML}),
        ("Pajek", "g.net", {"networkx": nx.read_pajek, "igraph": ig.Graph.Read_Pajek}),
    ]:
        bench(f"Read 10⁵ edges of {job}", folder / file, peers, target=0.91)
