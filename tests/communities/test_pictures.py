import igraph as ig
import numpy as np
import pytest
from scipy.spatial.distance import cdist

import mnc
from mnc.communities import compare, detect, hierarchy, node_scores

KARATE = mnc.datasets.load("karate")


@pytest.mark.parametrize("sizes", [[50, 3], [40, 32, 28], [9] * 20, [200, 5, 5, 5]])
def test_discs_do_not_overlap(sizes):
    labels = np.r_[np.repeat(np.arange(len(sizes)), sizes), [-1] * 6]
    xy = mnc.plot.community_layout(ig.Graph(len(labels)), labels).to_numpy()
    for label in set(labels):
        reach = cdist(xy[labels == label].mean(axis=0, keepdims=True), xy)[0]
        assert reach[labels == label].max() < reach[labels != label].min()


@pytest.mark.parametrize("clusters", [2, 5, 35])
def test_the_cut_crosses_one_branch_of_its_own_per_cluster(clusters):
    tree = hierarchy(KARATE + 1, "girvan_newman")
    ax = mnc.plot.dendrogram(tree, clusters=clusters)
    branches = ax.collections[0].get_segments()
    assert sum(branch[0, 0] > clusters > branch[1, 0] for branch in branches) == clusters
    leaves = [int(label.get_text()) for label in ax.get_yticklabels()]
    in_order = tree.cut(clusters)[leaves].to_numpy()[np.argsort(ax.get_yticks())]
    assert np.count_nonzero(np.diff(in_order)) == clusters - 1


def test_bad_input_to_pictures_is_refused():
    with pytest.raises(mnc.InputError, match="hierarchy"):
        mnc.plot.dendrogram(KARATE.community_fastgreedy())
    with pytest.raises(mnc.InputError, match="node_scores"):
        mnc.plot.roles(KARATE)
    with pytest.raises(mnc.InputError, match="no row"):
        mnc.plot.roles(node_scores(KARATE, "community"), labels=[99])


@pytest.mark.slow
@pytest.mark.parametrize("benchmark", ["ABCD", "ABCD, local", "LFR", "block model", "your graph"])
def test_the_noise_explorers_code_reproduces_its_result(benchmark):
    explorer, names = mnc.explore.benchmark_noise(KARATE), {"graph": KARATE}
    explorer.controls["benchmark"].value = benchmark
    explorer.controls["noise"].value = 0.64
    exec(explorer.code, names)
    assert names["g"].get_edgelist() == explorer.result.g.get_edgelist()
    assert names["found"].tolist() == explorer.result.found.tolist()


def test_footballs_anomalous_teams_mostly_play_outside_their_conference(real):
    g = real("football")
    scores = node_scores(g, "conference")
    strays = set(scores.index[scores["internal"] <= scores["external"]])
    assert (g.vcount(), g.ecount()) == (115, 613)
    assert strays - {"TexasChristian"} == set(g.vs.select(anomalous=True)["name"])
    assert g.vs.find("TexasA&M")["conference"] == "Big Twelve"
    assert compare(g, "conference", detect(g, "ecg", seed=1))["ami"] > 0.85


def test_a_gain_beyond_the_resolution_explorers_scale_is_an_arrow():
    explorer = mnc.explore.resolution_limit()
    dot = explorer._canvas.figure.axes[1].lines[-1]
    assert dot.get_marker() == "o"
    explorer.apply(cliques=3, resolution=8)
    assert explorer.result.score - explorer.result.apart == pytest.approx(1)
    assert dot.get_marker() == "^"
