"""The explorer for traffic on a road network (section 11.2)."""

import functools
import math
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from mnc import roads
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.core.notices import notice
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import Names
from mnc.explore.kit.snippets import listing
from mnc.explore.roads._town import MEAN_TRIPS, SCENARIOS, Town, length_for, mean_trips
from mnc.plot.artists.pointing import describe
from mnc.plot.artists.streets import street_plan
from mnc.plot.style import BLUE, RED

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
    town = Town(graph, MAX_NODES)
    g, xy, links, middles = town.graph, town.xy, town.links, town.middles
    metres, speeds, highway = (np.array(g.es[name]) for name in ("length", "speed", "highway"))
    usual_speed = math.ceil(np.median(speeds[highway] if highway.any() else speeds).round(6))
    size = g.vcount() + g.ecount()
    origins = max(20, WORK // 3 // size)  # A larger map also takes longer to draw.
    sample: dict[str, Any] = {"origins": origins, "seed": 1} if g.vcount() * size > WORK else {}

    @functools.lru_cache(64)
    def study(scenario: str, speed: int, link: int) -> roads.Traffic:
        g.es["time"] = (
            3.6 * metres / (speeds * np.where(highway, speed / usual_speed, 1))
        ).tolist()
        return town.drive(scenario, [link] * (link >= 0), **sample)

    def by_link(traffic: roads.Traffic) -> np.ndarray:
        return town.by_link(traffic.arcs) / (g.vcount() * (g.vcount() - 1))

    usual = by_link(study("time", usual_speed, -1))
    closable = dict(zip(LETTERS, _busy_and_apart(usual, middles), strict=False))
    widest = usual.max() or 1

    road_names = [f"{u} – {v}" for u, v in Names(g).labels[links]]
    for letter, link in closable.items():
        road_names[link] = f"road {letter}"
    lettered = list(closable.values())

    def compute(scenario: str, speed: int, road: int) -> dict[str, Any]:
        before, after = study(scenario, usual_speed, -1), study(scenario, speed, road)
        if sample:
            notice(f"These are estimates, from the trips that start at {origins:,} of the nodes.")
        if after.cut_off > before.cut_off:
            notice("The closure cuts some trips off. The means are over those that remain.")
        return {"before": before, "after": after, "change": by_link(after) - by_link(before)}

    def setup(figure: Figure) -> Update:
        left, right = town.maps(figure, "change from the town as it is")
        flows, changes = (LineCollection(list(xy[links]), capstyle="round") for _ in range(2))
        flows.set(color=town.colours)
        for ax, lines in [(left, flows), (right, changes)]:
            street_plan(ax, xy, edge_array(g), color="#D0D0D0")
            ax.add_collection(lines)
        badge = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "linewidth": 0.6}
        for letter, link in closable.items():
            x, y = middles[link]
            left.text(x, y, letter, ha="center", va="center", size=10, bbox=badge)
        x, y = middles[lettered].T
        badges = left.scatter(x, y, s=150, color="none")  # For the pointer.
        (cross,) = right.plot([], [], "X", color="black", mec="white", markersize=13)

        def update(result: Result) -> None:
            flows.set_linewidth(np.minimum(5 * by_link(result.after) / widest, 9).tolist())
            changes.set(
                linewidth=np.minimum(10 * np.abs(result.change) / widest, 9),
                color=np.where(result.change > 0, RED, BLUE),
            )
            cross.set_data(*middles[[] if result.road < 0 else [result.road]].T)
            told = {
                "% of all trips": 100 * by_link(result.after),
                "change, in points": 100 * result.change,
            }
            describe(flows, road_names, told)
            describe(changes, road_names, told)
            for marks, rows in [(badges, lettered), (cross, [result.road] * (result.road >= 0))]:
                describe(
                    marks, [road_names[i] for i in rows], {k: v[rows] for k, v in told.items()}
                )

        return update

    def code(r: Result) -> str:
        closed, length = [] if r.road < 0 else [town.ends(r.road)], length_for(r.scenario)
        options = "".join(f", {name}={value}" for name, value in sample.items())
        return listing(
            town.code,
            'metres, highway = np.array(town.es["length"]), np.array(town.es["highway"])',
            "def drive(speed, closed):",
            f'    speeds = town.es["speed"] * np.where(highway, speed / {usual_speed}, 1)',
            '    town.es["time"] = 3.6 * metres / speeds',
            f"    return mnc.roads.traffic(town, length={length!r}, closed=closed{options})",
            f"before, after = drive({usual_speed}, []), drive({r.speed}, {closed!r})",
            "change, driven = after.mean_trip / before.mean_trip - 1, after.arcs * metres",
            {
                **MEAN_TRIPS,
                "share of distance on the highway": "driven[highway].sum() / driven.sum()",
                "trips cut off": "after.cut_off",
            },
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
        picks={"road": {road_names[link]: link for link in lettered}.get},
        readout=lambda result: {
            **mean_trips(result),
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


def _highway_share(traffic: roads.Traffic, metres: np.ndarray, highway: np.ndarray) -> float:
    driven = traffic.arcs * metres
    return driven[highway].sum() / (driven.sum() or np.nan)
