"""What the explorers of chapters 7 to 12 show."""

import io

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image

import mnc
from mnc.plot.style import ORANGE

pytestmark = pytest.mark.slow


def test_of_equal_components_the_one_with_the_busiest_node_is_named():
    h = mnc.Hypergraph(["ab", "cd", "ce", "cf"])
    explorer = mnc.explore.s_components(h)
    explorer.controls["s"].value = 2
    assert [h.nodes[v] for v in explorer.result.largest] == ["c"]


def test_the_best_thresholds_show_when_yours_are_the_same():
    explorer = mnc.explore.fair_thresholds(mnc.fairness.abcd_example(seed=2), scores="degree")

    def star_pixels():
        pixels = np.asarray(Image.open(io.BytesIO(explorer.png)).convert("RGB")) / 255
        return np.isclose(pixels[:280], to_rgb(ORANGE), atol=0.02).all(axis=2).sum()

    best = explorer.result.best
    explorer.apply(tau0=0, tau1=0)
    uncovered = star_pixels()
    explorer.apply(tau0=int(best["tau0"]) - 30, tau1=int(best["tau1"]) - 30)
    assert explorer.result.yours.equals(best)
    assert star_pixels() > uncovered / 4
