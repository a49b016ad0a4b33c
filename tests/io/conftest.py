import pytest

import mnc
from mnc.core.notices import collect_notices


@pytest.fixture
def read(tmp_path):
    """Read text in which " / " separates lines. The notice is in g["said"]."""

    def read(text, nodes=None, name="edges.txt", **options):
        for path, content in [(name, text), ("nodes.txt", nodes or "")]:
            raw = content if isinstance(content, bytes) else content.replace(" / ", "\n").encode()
            (tmp_path / path).write_bytes(raw)
        with collect_notices() as said:
            g = mnc.read_graph(tmp_path / name, nodes=nodes and tmp_path / "nodes.txt", **options)
        (g["said"],) = said
        return g

    return read


@pytest.fixture
def weights():
    """Map each edge, as two names in order or as a set, to its weight."""

    def weights(g):
        pack = tuple if g.is_directed() else frozenset
        values = g.es["weight"] if g.is_weighted() else [1] * g.ecount()
        ends = (pack(g.vs[edge]["name"]) for edge in g.get_edgelist())
        return dict(zip(ends, values, strict=True))

    return weights
