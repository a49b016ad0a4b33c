"""Checks for our problems of chapter 11. The book has none."""

import functools
from typing import Any

import numpy as np

from mnc.course.checking import as_numbers, open_question, problem, require, require_close
from mnc.datasets import load
from mnc.roads import traffic

DELAYS = [0, 5, 15, 30]


@problem("11.1a")
def _two_way_roads(answer: Any) -> None:
    g = load("reno")
    right = sum(g.is_mutual()) / 2 / g.as_undirected().ecount()
    slips = {
        "That is a share of the arcs. Count a two-way road once.": g.reciprocity(),
        "That is the share of one-way roads.": 1 - right,
    }
    feedback = "Divide the two-way roads by all roads, and give a share between 0 and 1."
    require_close(answer, right, feedback, tolerance=0.00051, slips=slips)


@functools.cache
def _mean_trips() -> tuple[float, float]:
    g = load("reno")
    by_car, on_foot = (g.average_path_length(d, weights="length") for d in (True, False))
    return by_car, on_foot


@problem("11.1b")
def _saving_on_foot(answer: Any) -> None:
    by_car, on_foot = _mean_trips()
    slips = {
        "That is the mean walk. Give the difference.": on_foot,
        "Subtract the walk from the drive.": on_foot - by_car,
    }
    feedback = "Weight the arcs by their length, once with direction and once without."
    require_close(answer, by_car - on_foot, feedback, tolerance=1, slips=slips)


@functools.cache
def _rush(cost: str | None, *, homewards: bool = False) -> np.ndarray:
    g = load("reno")
    origin = (np.array(g.vs["lon"]) < np.median(g.vs["lon"])) != homewards
    sources, targets = np.flatnonzero(origin), np.flatnonzero(~origin)
    return np.array(g.betweenness(weights=cost, sources=sources, targets=targets))


@problem("11.2a")
def _morning_rush(answer: Any) -> None:
    trips = as_numbers(answer, load("reno").vs["name"])

    def agrees(right: np.ndarray) -> bool:
        return np.allclose(trips, right, rtol=0, atol=0.51)

    if not agrees(_rush("time")):
        require(trips.max() > 1, "Give numbers of trips, not shares.")
        require(not agrees(_rush("time", homewards=True)), "That is the evening. West is lower.")
        require(not (agrees(_rush(None)) or agrees(_rush("length"))), "Drivers minimise time.")
        require(trips.min() == 0, "A trip does not pass through the nodes where it starts or ends.")
        require(False, "Trips start strictly west of the median, and end at any other node.")


open_question("11.2b")


@functools.cache
def _highway_shares(*, everywhere: bool) -> np.ndarray:
    """Return the highway's share of the metres, and of the arcs, that are driven at each delay."""
    g = load("reno").copy()
    highway, metres, seconds = (np.array(g.es[name]) for name in ("highway", "length", "time"))
    trips = np.empty((len(DELAYS), g.ecount()))
    for row, delay in enumerate(DELAYS):
        g.es["cost"] = (seconds + delay * (everywhere | ~highway)).tolist()
        trips[row] = traffic(g, length="cost").arcs
    driven = np.array([trips * metres, trips])
    return driven[..., highway].sum(axis=2) / driven.sum(axis=2)


@problem("11.3a")
def _traffic_lights(answer: Any) -> None:
    shares = as_numbers(answer, DELAYS)

    def agrees(right: np.ndarray) -> bool:
        return np.allclose(shares, right, rtol=0, atol=0.00051)

    right, by_arcs = _highway_shares(everywhere=False)
    if not agrees(right):
        require(not agrees(by_arcs), "That is a share of the arcs driven. Weight them by length.")
        require(not agrees(_highway_shares(everywhere=True)[0]), "The highway gets no delay.")
        require(False, "Find the routes afresh for each delay, and give shares between 0 and 1.")


open_question("11.3b")
