"""The lines under "Show the code", run in an empty namespace, print what the read-out shows."""

import math
import numbers
import re
from unittest import mock

import igraph as ig
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.explore.kit.by_hand import ByHand
from mnc.explore.kit.canvas import Canvas
from mnc.explore.kit.frames import Part

pytestmark = pytest.mark.slow
EXPLORERS = mnc.explore.catalogue()
# Read-outs that measure nothing: formulas of the settings, and remarks. And one list of names.
NOT_PRINTED = re.compile(
    "limit of|predicted|threshold, as|edges per node of|c = np|merging pays|highest possible|"
    "next pass|round 0 is|parts, reference|its busiest nodes|challenge|your guesses"
)
NUMBER = re.compile(r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?%?")


@pytest.fixture(autouse=True)
def _no_pictures(monkeypatch):
    """Drawing takes most of the time, and test_explorers.py does it."""
    monkeypatch.setattr(Canvas, "frame", lambda canvas, result: Part(None))
    for name in ("graph", "cover", "hypergraph", "dendrogram", "roles", "degree_tail", "knn"):
        monkeypatch.setattr(mnc.plot, name, mock.create_autospec(getattr(mnc.plot, name)))


def printed_by(code):
    lines = {}

    def record(label, *values):
        if isinstance(label, str):
            lines[label.removesuffix(":")] = values

    exec(code, {"print": record})
    plt.close("all")
    return lines


def agrees(shown, values):
    """Whether the printed values are those of a read-out, to the digits of a text."""
    text = " ".join(map(str, values))
    found = iter(float(n.rstrip("%").replace(",", "")) for n in NUMBER.findall(text))
    if isinstance(shown, tuple):  # The prediction is compared where it is printed.
        shown = shown[: len(NUMBER.findall(text)) or 1]
        return agrees(shown[0], values) and (len(shown) == 1 or agrees(shown[1], [*found][1:]))
    if isinstance(shown, numbers.Real):
        value = math.nan if text.startswith("nan") else next(found, math.inf)
        return shown in (value, round(value, 3)) or np.isclose(shown, value, 1e-4, 1e-9, True)
    for number in NUMBER.findall(shown):
        digits, scale = number.rstrip("%").replace(",", ""), 100 if "%" in number else 1
        slack = 0.501 * 10 ** -len(digits.partition(".")[2])
        if not any(abs(scale * value - float(digits)) <= slack for value in found):
            return False
    if NUMBER.search(shown):
        return True
    return all(name in text for name in shown.split(", ") if name not in ("none", "nothing", "…"))


def check(explorer):
    assert explorer.error is None
    printed, compared = printed_by(explorer.code), 0
    for label, shown in explorer._readout(explorer.result).items():
        measured = shown[0] if isinstance(shown, tuple) else shown
        if label in printed:
            assert agrees(shown, printed[label]), (label, shown, printed[label], explorer.code)
            compared += 1
        else:
            assert NOT_PRINTED.match(label) or measured != measured, (label, explorer.code)
    assert compared


def other_value(control, share):
    """Return a value about this far along the control, and not the present one."""
    if hasattr(control, "options"):
        values = [o[1] if isinstance(o, tuple) else o for o in control.options]
    elif hasattr(control, "min"):
        count = round((control.max - control.min) / control.step)
        values = [round(control.min + i * control.step, 9) for i in range(count + 1)]
    else:
        values = [False, True]
    values = [value for value in values if value != control.value] or values
    return values[int(share * len(values))]


def check_settings(explorer, shares, fixed=()):
    check(explorer)
    for share in shares:
        moved = {n: other_value(c, share) for n, c in explorer.controls.items() if n not in fixed}
        if explorer.seed is not None:
            moved["seed"] = explorer.seed + 1
        explorer.apply(**moved)
        check(explorer)


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_code_prints_the_readout(name):
    explorer = EXPLORERS[name]()
    # With p·A₁ ≥ 1 the SPA model is refused.
    check_settings(explorer, [0.3, 0.7], fixed=["a1"])
    if name == "spa_growth":
        check_settings(explorer, [0.2])


def own_graph():
    """Too large for a picture, from networkx, and with all that any explorer asks for."""
    graph = nx.DiGraph(nx.connected_watts_strogatz_graph(380, 6, 0.1, seed=1))
    graph.add_edges_from((0, v) for v in range(0, 380, 9))
    rng = np.random.default_rng(1)
    for v, attributes in graph.nodes(data=True):
        attributes.update(community=f"group {v // 95}", target=int(v % 95 < 40), protected=v % 2)
    for *_ends, attributes in graph.edges(data=True):
        attributes.update(weight=int(rng.integers(1, 5)), length=rng.uniform(50, 99), speed=50)
    return nx.relabel_nodes(graph, lambda v: f'Dr. "No" {v}')


def own_input(name):
    if re.search("hyper(core|graph)|simplicial|s_components", name):
        rng = np.random.default_rng(1)
        return mnc.Hypergraph([rng.choice(50, 2 + e % 3, False).tolist() for e in range(70)])
    graph = own_graph()
    if name in ("geometric", "road_traffic", "close_a_road"):
        for v, xy in zip(graph, np.random.default_rng(2).random((380, 2)), strict=True):
            graph.nodes[v].update(x=xy[0], y=xy[1])
    if name == "molecule_map":
        return {f"{n} nodes": nx.gnm_random_graph(n, 2 * n, seed=n) for n in range(8, 22)}
    return graph


@pytest.mark.parametrize("name", sorted({*EXPLORERS} - {"hyperbolic_disc", "girg_beside_irg"}))
def test_the_code_prints_the_readout_for_a_graph_of_ones_own(name):
    menus = ["dataset", "example", "benchmark", "left", "a1"]  # These start on the user's graph.
    check_settings(EXPLORERS[name](own_input(name)), [0.4], fixed=menus)


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize(
    "name", [n for n, f in EXPLORERS.items() if ByHand in f.__annotations__.values()]
)
def test_the_code_prints_the_readout_in_the_course_of_a_game(name, own):
    explorer = EXPLORERS[name](own_input(name) if own else None)
    for count in (1, 3, 99):
        explorer.apply(moves=count)
        check(explorer)


def test_the_code_reaches_scores_of_ones_own():
    g = mnc.fairness.abcd_example(seed=1)
    check(mnc.explore.fair_thresholds(g, target=g.vs["target"], scores=g.coreness()))


def test_a_key_never_means_another_graph():
    ring, star = ig.Graph.Ring(9), ig.Graph.Star(9)
    keys = [mnc.explore.distances(g).code.split('"')[1] for g in (ring, star)]
    assert [mnc.explore.given(key) for key in keys] == [ring, star]
    with pytest.raises(mnc.InputError, match="Run the explorer's cell first"):
        mnc.explore.given("00000000")
