import re

import igraph as ig
import pytest

import mnc
from mnc.datasets._catalogue import datasets, sources

DOWNLOADED = [name for name, dataset in datasets().items() if dataset.stand_in]


def test_every_file_is_pinned_and_credited():
    for source in sources().values():
        assert all([source.citation, source.publisher, source.licence])
        for file in source.files.values():
            assert re.fullmatch(r"[^/]+/[^/]+/[0-9a-f]{40}/.+", file.path)
            assert re.fullmatch(r"[0-9a-f]{64}", file.sha256)


@pytest.mark.parametrize(
    ("name", "nodes", "edges"),
    [
        ("github", 37700, 289003),
        ("grid-europe", 13871, 17277),
        ("grid-iberia", 1537, 1962),
        ("grid-north-america", 16174, 20242),
        ("airports", 464, 12000),
        ("abcd-1000", 1000, 8327),
        ("karate", 34, 78),
    ],
)
def test_real_sizes(real, name, nodes, edges):
    assert (real(name).vcount(), real(name).ecount()) == (nodes, edges)


def shape(data):
    if not isinstance(data, ig.Graph):
        return type(data)
    kinds = [{a: type(part[a][0]) for a in part.attributes()} for part in (data.vs, data.es)]
    return data.is_directed(), kinds


@pytest.mark.parametrize("name", DOWNLOADED)
def test_a_stand_in_is_shaped_like_the_real_data(name, tmp_path, monkeypatch):
    genuine = mnc.datasets.load(name) if mnc.datasets.available(name) else None
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("MNC_DATA_MIRROR", raising=False)
    substitute = mnc.datasets.load(name, stand_in=True)
    assert substitute["name"].startswith("Stand-in")
    assert genuine is None or shape(substitute) == shape(genuine)


def test_each_load_is_a_fresh_copy():
    mnc.datasets.load("karate").delete_vertices(0)
    assert mnc.datasets.load("karate").vs["community"].count(0) == 16


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(mnc.InputError, match="Did you mean 'github-ml'"):
        mnc.datasets.load("GitHub_ml")
