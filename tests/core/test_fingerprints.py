"""A fingerprint differs whenever the experiment does, and only then."""

import collections
import functools
import os
import subprocess
import sys
from pathlib import Path

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.linear_model import LinearRegression, LogisticRegression

import mnc
from mnc.core.fingerprints import fingerprint
from mnc.core.fingerprints_format1 import format1_fingerprint


def defined(source, **variables):
    exec(source, variables)
    return variables["f"]


def with_attribute(graph, value):
    nx.set_node_attributes(graph, value, "club")
    return graph


SOURCES = [
    "def f(): return {}",
    "import functools\n@functools.cache\ndef g(): return {}\ndef f(): return g()",
    "import contextlib\n@contextlib.contextmanager\ndef f(): yield {}",
    "import numba\n@numba.njit\ndef f(): return {}",
    "import numpy\nf = numpy.vectorize(lambda x: {})",
    "class A:\n def m(self): return {}\nclass B(A): pass\nf = B()",
    "class A:\n @property\n def m(self): return {}\nf = A()",
    "class A:\n __slots__ = ['x']\nf = A()\nf.x = {}",
    "import dataclasses\n@dataclasses.dataclass\nclass A:\n x: int\nf = A({})",
    "class A:\n x: int = {}\n def m(self, y: int) -> int: return y\nf = A()",
    "import typing\nclass A(typing.NamedTuple):\n x: int\nf = A({})",
    "import enum\nclass A(enum.Enum):\n X = {}\nf = A.X",
    "K = {}\ndef f(table): return table.query('weight > @K')",
    "K, Q = {}, 'weight > @K'\ndef f(table): return table.query(Q)",
    "def f(): return f.k\nf.k = {}",
    "K = {}\ndef f():\n class A: k = K\n return A.k",
]


def things():
    values = [np.mean, np.median, np.sin, np.cos, min, max, Path("a.csv"), Path("b.csv")]
    values += [nx.Graph, ig.Graph, ig.Graph.degree, ig.Graph.pagerank, nx.pagerank, mnc.models.abcd]
    values += [[1, 2], (1, 2), {1, 2}, {1: 2}, [[1], 2], 1, 1.0, True, "1", np.float32(1)]
    values += [np.zeros(2), np.zeros(2, int), np.ma.array([0, 0], mask=[0, 1]), pd.NA, pd.NaT]
    values += [defined("def f(a, b): return a - b"), defined("def f(b, a): return b - a")]
    for k in (1, 2):
        values += [sparse.eye_array(3, format="csr") * k, LogisticRegression(C=k), stats.norm(k)]
        values += [LinearRegression().fit([[0], [1]], [0, k]), np.random.default_rng(k)]
        values += [pd.Series([k]), pd.Series([0], name=k), pd.DataFrame({"a": ["x" * k]})]
        values += [ig.Graph(2, graph_attrs={"k": k}), ig.Graph(2, vertex_attrs={"k": [k, k]})]
        values += [ig.Graph.Ring(3 + k), with_attribute(nx.path_graph(3), k)]
        values += [mnc.Hypergraph([[1, 2]], weights=[k]), functools.partial(max, k)]
        values += [collections.Counter(a=k), {frozenset("ab" * k + str(k))}, [k].count]
        values += [defined(source.format(k), __name__="__main__") for source in SOURCES]
    return values


def test_different_things_differ_and_are_seen_whole():
    found = {}
    for position, thing in enumerate(things()):
        digest, unseen = fingerprint(thing)
        assert not unseen, (position, thing)
        assert found.setdefault(digest, position) == position, thing


@pytest.mark.slow
def test_another_process_finds_the_same_digests():
    script = f"""
import runpy
names = runpy.run_path({__file__!r})
print(*(names["fingerprint"](thing).digest for thing in names["things"]()))"""
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    there = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert there.split() == [fingerprint(thing).digest for thing in things()]


def test_using_a_thing_does_not_change_it():
    graph, hypergraph = nx.path_graph(4), mnc.Hypergraph([[1, 2], [2, 3]])
    matrix = sparse.csr_array(([1.0, 2.0], [1, 0], [0, 2, 2]), shape=(2, 2))
    cached = defined("import functools\n@functools.cache\ndef f(x): return x")
    before = fingerprint([graph, hypergraph, matrix, cached])
    nx.pagerank(graph), graph.degree, matrix.sort_indices(), cached(1)
    mnc.hypergraphs.two_section(hypergraph), hypergraph.edges, hypergraph.nodes
    assert fingerprint([graph, hypergraph, matrix, cached]) == before


def test_comments_and_unread_variables_do_not_count():
    plain = defined("def f(): return [x for x in data]", data=[1])
    other = defined("\ndef f():\n  # why\n  return [x for x in data]", data=[1], x=1, unused=2)
    assert fingerprint(plain) == fingerprint(other)


@pytest.mark.parametrize(
    "source",
    [
        "import my_helpers\ndef f(): return my_helpers.score()",
        "from my_helpers import score\ndef f(): return score()",
        "def f():\n import my_helpers\n return my_helpers.score()",
        "def f():\n from my_helpers import score\n return score()",
    ],
)
def test_a_helper_in_a_module_counts(source, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    found = []
    for value in (1, 2, 1):
        (tmp_path / "my_helpers.py").write_text(f"K = {value}\ndef score(): return K")
        found.append(fingerprint(defined(source)))
        del sys.modules["my_helpers"]
    assert found[0] == found[2] != found[1]
    assert not found[0].unseen


def test_what_cannot_be_seen_is_named():
    assert fingerprint([(x for x in "ab")]).unseen == ["a generator"]
    assert fingerprint(defined("def f(): return eval('K')")).unseen == ["what eval() reads"]
    assert fingerprint(np.frompyfunc(lambda x: x, 1, 1)).unseen == ["a ufunc"]
    for lookup in ("sys.modules['mine']", "importlib.import_module('mine')"):
        (unseen,) = fingerprint(defined(f"def f(): return {lookup}.K")).unseen
        assert "module" in unseen


def test_format_1_kept_no_record_of_what_a_query_reads():
    source = "def f(table): return table.query('weight > @K')"
    assert format1_fingerprint(defined(source, K=1)).unseen == ["f"]
    assert not format1_fingerprint(defined(source)).unseen
