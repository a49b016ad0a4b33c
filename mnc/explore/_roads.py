"""The explorer for traffic on a road network (section 11.2)."""

import functools
import math
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mnc import roads
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, graph_name, node_index
from mnc.core.notices import collect_notices, notice
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.plot._layout import layout
from mnc.plot._roads import street_plan
from mnc.plot._style import BLUE, ORANGE, RED, literal

SCENARIOS = {"fewest arcs": "hops", "shortest distance": "length", "shortest time": "time"}
LETTERS = "ABCDEFGH"
# What a redraw of a second holds: nodes on the map, and origins × (nodes + edges).
MAX_NODES, WORK = 10_000, 11_000_000


def road_traffic(graph: "GraphLike | None" = None) -> Explorer:
    """Change what drivers minimise, the highway's speed or close a road, and follow traffic (11.2).

    Parameters
    ----------
    graph
        Your own town, from `mnc.roads.read`; Reno by default. In a larger town the traffic is
        estimated from a fixed sample of origins, and past 10,000 nodes only the centre is used.

    Examples
    --------
    >>> ring = ig.Graph.Ring(4, directed=True, mutual=True)
    >>> ring.vs["x"], ring.vs["y"] = [0, 1, 1, 0], [0, 0, 1, 1]
    >>> ring.es["length"], ring.es["speed"] = 100, 36
    >>> result = mnc.explore.road_traffic(ring).result
    >>> [round(float(t.mean_trip["time"]), 1) for t in (result.before, result.after)]
    [13.3, 16.7]
    """
    subject = Subject(graph, "reno")
    g, made = subject.graph, "g"
    if g.vcount() > MAX_NODES:
        g, made = roads.district(g, nodes=MAX_NODES), f"mnc.roads.district(g, nodes={MAX_NODES})"
        notice(f"The explorer works on the {MAX_NODES:,} nodes nearest to the centre of the town.")
    g = roads.as_town(g)
    xy, edges, names = layout(g).to_numpy(), edge_array(g), node_index(g)
    metres, speeds, highway = (np.array(g.es[name]) for name in ("length", "speed", "highway"))
    usual_speed = math.ceil(np.median(speeds[highway] if highway.any() else speeds).round(6))
    size = g.vcount() + g.ecount()
    origins = max(20, WORK // 3 // size)  # A larger map also takes longer to draw.
    sample: dict[str, Any] = {"origins": origins, "seed": 1} if g.vcount() * size > WORK else {}
    # The two directions of a road share one line on the map.
    links, link_of = np.unique(np.sort(edges, axis=1), axis=0, return_inverse=True)

    @functools.lru_cache(64)
    def study(scenario: str, speed: int, link: int) -> roads.Traffic:
        g.es["time"] = (
            3.6 * metres / (speeds * np.where(highway, speed / usual_speed, 1))
        ).tolist()
        closed = [] if link < 0 else [tuple(names[links[link]])]
        length = None if scenario == "hops" else scenario
        with collect_notices():
            return roads.traffic(g, length=length, closed=closed, **sample)

    def by_link(traffic: roads.Traffic) -> np.ndarray:
        return np.bincount(link_of.ravel(), traffic.arcs) / (g.vcount() * (g.vcount() - 1))

    usual = by_link(study("time", usual_speed, -1))
    middles = xy[links].mean(axis=1)
    closable = dict(zip(LETTERS, _busy_and_apart(usual, middles), strict=False))
    widest = usual.max() or 1

    def compute(scenario: str, speed: int, road: int) -> dict[str, Any]:
        before, after = study(scenario, usual_speed, -1), study(scenario, speed, road)
        if sample:
            notice(f"These are estimates, from the trips that start at {origins:,} of the nodes.")
        if after.cut_off > before.cut_off:
            notice("The closure cuts some trips off. The means are over those that remain.")
        return {"before": before, "after": after, "change": by_link(after) - by_link(before)}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01, right=0.99, bottom=0.1, wspace=0.03)
        left, right = figure.subplots(1, 2)
        flows, changes = (LineCollection(list(xy[links]), capstyle="round") for _ in range(2))
        flows.set(color=np.where(np.bincount(link_of.ravel(), highway) > 0, ORANGE, "#222222"))
        for ax, lines in [(left, flows), (right, changes)]:
            street_plan(ax, xy, edges, color="#D0D0D0")
            ax.add_collection(lines)
        left.set_title(f"{literal(graph_name(g))}: traffic")
        right.set_title("change from the town as it is")
        badge = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "linewidth": 0.6}
        for letter, link in closable.items():
            left.text(*middles[link], letter, ha="center", va="center", size=10, bbox=badge)
        (cross,) = right.plot([], [], "X", color="black", mec="white", markersize=13)
        key = {"highway": ORANGE, "other roads": "#222222", "more trips": RED, "fewer trips": BLUE}
        handles = [Line2D([], [], color=color, linewidth=4) for color in key.values()]
        figure.legend(handles, key, loc="lower center", ncols=4, borderaxespad=0.1)

        def update(result: Result) -> None:
            flows.set_linewidth(np.minimum(5 * by_link(result.after) / widest, 9).tolist())
            changes.set(
                linewidth=np.minimum(10 * np.abs(result.change) / widest, 9),
                color=np.where(result.change > 0, RED, BLUE),
            )
            cross.set_data(*middles[[] if result.road < 0 else [result.road]].T)

        return update

    def code(result: Result) -> str:
        closed = [] if result.road < 0 else [tuple(names[links[result.road]].tolist())]
        length = None if result.scenario == "hops" else result.scenario
        options = "".join(f", {name}={value}" for name, value in sample.items())
        return (
            f"{subject.code}\ntown = mnc.roads.as_town({made})\n"
            f'factor = np.where(town.es["highway"], {result.speed} / {usual_speed}, 1)\n'
            'town.es["time"] = 3.6 * np.array(town.es["length"]) / (factor * town.es["speed"])\n'
            f"traffic = mnc.roads.traffic(town, length={length!r}, closed={closed!r}{options})\n"
            "traffic.mean_trip"
        )

    limits = min(20, usual_speed), max(160, usual_speed)
    return Explorer(
        "Traffic",
        controls={
            "scenario": choice("drivers take the", SCENARIOS, "time"),
            "speed": slider(
                "highway speed, km/h", *limits, usual_speed, 1 if usual_speed % 5 else 5
            ),
            "road": choice("closed road", {"none": -1} | closable, closable.get("A", -1)),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "mean trip time": _compared(result, "time", "s"),
            "mean trip length": _compared(result, "length", "m"),
            "share of distance on the highway": _highway_share(result.after, metres, highway),
            "trips cut off": result.after.cut_off,
        },
        code=code,
        slow=True,
        height=3.7,
    )


def _busy_and_apart(shares: np.ndarray, middles: np.ndarray) -> list[int]:
    """Pick the busiest roads, but no two so close that closing either does much the same."""
    gap, remaining, picked = 0.12 * np.ptp(middles, axis=0).max(), shares.copy(), list[int]()
    while len(picked) < len(LETTERS) and remaining.any():
        picked.append(int(remaining.argmax()))
        remaining[np.hypot(*(middles - middles[picked[-1]]).T) <= gap] = 0
    return picked


def _compared(result: Result, measure: str, unit: str) -> str:
    before, after = result.before.mean_trip[measure], result.after.mean_trip[measure]
    return f"{after:,.0f} {unit} ({after / before - 1:+z.1%})"


def _highway_share(traffic: roads.Traffic, metres: np.ndarray, highway: np.ndarray) -> float:
    driven = traffic.arcs * metres
    return driven[highway].sum() / (driven.sum() or np.nan)
