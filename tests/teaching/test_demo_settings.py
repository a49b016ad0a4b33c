"""Every saved setting draws its own picture, and the read-out bears out its point."""

import html
import re

import pytest

from mnc.teaching import lecture

ANY = (-float("inf"), float("inf"))
# For an explorer: words of a read-out's label, and its value or range under each saved setting.
CLAIMS = {
    "distances": ("share of all", (0, 0.1), (0.5, 0.6), (0.98, 1)),
    "clustering_gap": ("global", (0.3, 0.7), (0, 0.05), (0.95, 1)),
    "anatomy": ("max degree", (400, 500), 13, 13, ANY),
    "giant_component": ("largest component", (0, 0.05), (0.05, 0.3), (0.75, 0.85)),
    "connectivity": ("isolated", (10, 30), (1, 6), 0),
    "small_subgraphs": ("copies", 0, (1, 20), 0, (1, 20)),
    "power_law": ("distance", (0.15, 1), (0, 0.04), ANY),
    "configuration": ("edges lost", 0, (1, 30), 0),
    "geometric": ("largest component", (0, 0.1), (0.2, 0.3), (0.95, 1)),
    "small_world": ("mean distance", (15, 18), (4, 8.5), (2, 4)),
    "preferential_attachment": ("largest degree", (0, 20), (80, 500), (9000, 10000)),
    "power_iteration": ("largest error", (0, 1e-3), (0.1, 1), (0, 1e-6), (1e-3, 1)),
    "two_rankings": ("Spearman", (0, 0.85), (0, 0.85), (0.9, 1)),
    "core_peeling": ("nodes left", (100, 200), (101, 200), 0),
    "closing_airports": ("share prevented", 0, 0, (0.575, 0.585), (0.735, 0.745)),
    "structural_cutoff": ("r if simple", (-0.05, 0.05), (-1, -0.15)),
    "assortative_rewiring": ("r after", (-0.05, 0.05), (0.5, 1), (-1, -0.5)),
    "louvain_levels": ("communities", 1537, (200, 999), (10, 50)),
    "dendrogram_cut": ("modularity", 0.371, 0.401, 0.381),
    "node_roles": ("among the ringed", (10, 15), (0, 5)),
    "benchmark_noise": ("AMI", (0.95, 1), (-0.05, 0.05), 0),
    "biased_walks": ("steps outward", (0, 0.2), (0.3, 0.5), (0.7, 1)),
    "message_passing": ("guessed right", (0.6, 0.72), (0.9, 1), 0.43, (0.9, 1)),
    "geometric_alpha": ("communities, model", (0, 0.4), (0.6, 1), (0, 0.4)),
    "embedding_methods": ("local score", (0.08, 0.3), (0, 0.05), (0.3, 1)),
    "link_prediction": ("with the leak", (0.95, 1), (0.95, 1)),
    "s_components": ("nodes alone", 0, (50, 100), (135, 143)),
    "simpliciality": ("simplicial fraction", (0.7, 1), (0, 0.3), 1),
    "hypercore": ("nodes", 25, 0, 80),
    "ego_split": ("its communities", 2, 2, 1),
    "clique_size": ("communities", 1, 4, 1),
    "cas_thresholds": ("in several", (0, 5), (80, 140), (0, 5), (1, 30)),
    "wl_rounds": ("shared", 3, 1, 3),
    "molecule_map": ("same label", (0.7, 0.74), (0.59, 0.63)),
    "attack": ("order parameter", (0.85, 0.95), (0.1, 0.5), (0, 0.06)),
    "simplicial_growth": ("highest degree", (0, 400), (0, 400), (1500, 9999), (1500, 9999)),
    "road_traffic": ("on the highway", (0, 0.15), (0.4, 0.6), (0, 0.2), ANY),
    "playground": ("mean distance", 1.98, 1.67, ANY),
    "modularity_by_hand": ("your modularity", 0, 0.273, 0.419, 0.42),
    "louvain_moves": ("modularity", (-0.05, 0), 0.227, 0.379),
    "embed_by_hand": ("loss", (1.8, 2), (1.5, 1.7), 0.419),
    "attack_by_hand": ("your order parameter", (0.98, 1), (0.6, 0.65)),
    "close_a_road": ("mean trip time", 214, 222, 228),
    "hyperbolic_disc": ("clustering", (0.55, 1), (0, 0.25), ANY),
    "triangle_growth": ("slope of W", (0.7, 1.3), (0.4, 1.3), (0.7, 1.3)),
}


def slides():
    for chapter in lecture.chapters():
        for index, name in enumerate(chapter.explorers):
            yield pytest.param(chapter, index, name, id=name)


@pytest.mark.slow
@pytest.mark.parametrize(("chapter", "index", "name"), list(slides()))
def test_saved_settings(chapter, index, name, monkeypatch):
    monkeypatch.setenv("MNC_LECTURE", "1")
    exec(chapter.code, names := {})
    screen, settings = names["demo"].show(index), names["demo"].slides[index].settings
    label, *claims = CLAIMS.get(name, ("", *[ANY] * len(settings)))
    pictures = set()
    for setting, claim in zip(settings, claims, strict=True):
        if screen.usual_data:
            screen.buttons[setting.label].click()
        if not screen.usual_data:  # The click may have loaded a stand-in.
            pytest.skip("its points are about the real data")
        assert screen.explorer.error is None
        assert html.unescape(screen.point.value) == setting.point
        pictures.add(screen.explorer.png)
        if claim != ANY:
            readout = screen.explorer._status.value
            shown = re.search(rf"{label}[^<]*<b>([-\d.,e]+)", readout)
            assert shown, readout
            low, high = claim if isinstance(claim, tuple) else (claim, claim)
            assert low <= float(shown[1].replace(",", "")) <= high, setting.point
    assert len(pictures) == len(settings)
