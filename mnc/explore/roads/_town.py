"""What the explorers of roads share: a town with one line for each road, and its two maps."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mnc import roads
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike, graph_name, node_index
from mnc.core.notices import collect_notices, notice
from mnc.explore.kit.explorer import Result
from mnc.explore.kit.subject import Subject
from mnc.plot.layouts import layout
from mnc.plot.style import BLUE, ORANGE, RED, literal

SCENARIOS = {"fewest arcs": "hops", "shortest distance": "length", "shortest time": "time"}
STREET = "#333333"
# The lines of "Show the code" for `mean_trips`.
MEAN_TRIPS = {
    "mean trip time": 'after.mean_trip["time"], "s, change:", change["time"]',
    "mean trip length": 'after.mean_trip["length"], "m, change:", change["length"]',
}


class Town:
    """A town, or its centre. A link is a road in both its directions, which share a line."""

    def __init__(self, graph: "GraphLike | None", max_nodes: int) -> None:
        subject = Subject(graph, "reno")
        g, made = subject.graph, "g"
        if g.vcount() > max_nodes:
            g = roads.district(g, nodes=max_nodes)
            made = f"mnc.roads.district(g, nodes={max_nodes})"
            notice(f"The explorer works on the {max_nodes:,} nodes nearest to the town's centre.")
        self.graph = g = roads.as_town(g)
        self.code = f"{subject.code}\ntown = mnc.roads.as_town({made})"
        self.xy, self.names = layout(g).to_numpy(), node_index(g).tolist()
        self.links, self._link_of = np.unique(np.sort(edge_array(g)), axis=0, return_inverse=True)
        self.middles = self.xy[self.links].mean(axis=1)
        self.colours = np.where(self.by_link(g.es["highway"]) > 0, ORANGE, STREET)

    def by_link(self, values: Any) -> np.ndarray:
        """Add up the arcs' values for each link."""
        return np.bincount(self._link_of.ravel(), values)

    def ends(self, link: int) -> tuple[Any, ...]:
        """Return the names at a link's ends."""
        return tuple(self.names[v] for v in self.links[link])

    def drive(self, scenario: str, closed: Iterable[int], **sample: Any) -> roads.Traffic:
        """Route the trips, with these links closed."""
        with collect_notices():
            return roads.traffic(
                self.graph, length=length_for(scenario), closed=map(self.ends, closed), **sample
            )

    def maps(self, figure: Figure, change: str) -> tuple[Axes, Axes]:
        """Return a panel for the traffic and one for its change, above their key."""
        figure.subplots_adjust(left=0.01, right=0.99, bottom=0.1, wspace=0.03)
        left, right = figure.subplots(1, 2)
        left.set_title(f"{literal(graph_name(self.graph))}: traffic")
        right.set_title(change)
        key = {"highway": ORANGE, "other roads": STREET, "more trips": RED, "fewer trips": BLUE}
        handles = [Line2D([], [], color=color, linewidth=4) for color in key.values()]
        figure.legend(handles, key, loc="lower center", ncols=4, borderaxespad=0.1)
        return left, right


def length_for(scenario: str) -> str | None:
    """Return the edge attribute that drivers minimise."""
    return None if scenario == "hops" else scenario


def mean_trips(result: Result) -> dict[str, Any]:
    """Return the read-out of the mean trip, and how it has changed."""
    now = result.after.mean_trip
    growth = now / result.before.mean_trip - 1
    return {
        f"mean trip {name}": f"{now[name]:,.0f} {unit} ({growth[name]:+z.1%})"
        if result.after.trips
        else np.nan
        for name, unit in [("time", "s"), ("length", "m")]
    }
