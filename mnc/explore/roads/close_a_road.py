"""Close streets by hand, and see where the traffic goes (section 11.2)."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_position
from mnc.explore.kit.by_hand import ByHand, Captioned, Game, Move, Tool
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Result
from mnc.explore.kit.gestures import Gesture
from mnc.explore.kit.snippets import listing
from mnc.explore.roads._town import MEAN_TRIPS, SCENARIOS, Town, length_for, mean_trips
from mnc.plot.artists.graph import GraphDrawing
from mnc.plot.artists.pointing import describe
from mnc.plot.style import BLUE, RED

# Every trip is routed again after each move, which takes under a second on this many nodes.
MAX_NODES = 5000
# How near a click must be to a road, in widths of the map.
REACH = 0.02
Closed = tuple[int, ...]


def close_a_road(graph: "GraphLike | None" = None) -> ByHand:
    """Close streets by hand, and see where their traffic goes (11.2).

    From Python, the moves are ``close(node, other)`` and ``reopen(node, other)``, for the road
    between two neighbours in both directions.

    Parameters
    ----------
    graph
        Your own town, from `mnc.roads.read`; Reno by default. Past 5,000 nodes, only the centre
        is used.

    Examples
    --------
    >>> block = ig.Graph.Ring(4)
    >>> block.vs["x"], block.vs["y"] = [0, 1, 1, 0], [0, 0, 1, 1]
    >>> block.es["length"], block.es["speed"] = 100, 36
    >>> explorer = mnc.explore.close_a_road(block)
    >>> explorer.close(0, 1)
    >>> explorer.result.after.arcs.tolist()
    [0.0, 6.0, 8.0, 6.0]
    """
    controls = {"scenario": choice("drivers take the", SCENARIOS, "time")}
    game = Closures(graph)
    slow = game.town.graph.vcount() > MAX_NODES / 2
    return ByHand("Close a road", game, controls=controls, slow=slow, height=3.7)


class Closures(Game):
    """The state is the closed roads, as rows of the town's `links`."""

    start: Closed = ()
    moves = ("close", "reopen")

    def __init__(self, graph: "GraphLike | None") -> None:
        self.town = Town(graph, MAX_NODES)
        hint = "Click a road on either map to close it, and its × to open it. Zoom in to aim."
        self.tools = {"close": Tool(hint, {"click": self._clicked})}
        self._traffic = functools.lru_cache(64)(self.town.drive)
        if not self._traffic("time", ()).trips:
            raise InputError("This town has no road between two nodes, so there is none to close.")

    def close(self, state: Closed, node: Any, other: Any) -> Closed:
        """Close the road between two neighbours, in both directions."""
        if (link := self._link(node, other)) in state:
            raise InputError(f"The road between {node!r} and {other!r} is already closed.")
        return (*state, link)

    def reopen(self, state: Closed, node: Any, other: Any) -> Closed:
        """Open a closed road."""
        if (link := self._link(node, other)) not in state:
            raise InputError(f"The road between {node!r} and {other!r} is not closed.")
        return tuple(closed for closed in state if closed != link)

    def _link(self, node: Any, other: Any) -> int:
        ends = sorted(node_position(self.town.graph, end) for end in (node, other))
        if not len(found := np.flatnonzero((self.town.links == ends).all(axis=1))):
            raise InputError(f"No road joins {node!r} and {other!r}. Name two neighbours.")
        return int(found[0])

    def _cross(self, link: int) -> str:
        return "closed: {} – {}".format(*self.town.ends(link))

    def _clicked(self, gesture: Gesture, state: Closed) -> Move | None:
        if gesture.node in (crosses := {self._cross(link): link for link in state}):
            link = crosses[gesture.node]
        elif gesture.edge is not None:
            link = self._link(*gesture.edge)
        elif gesture.xy is not None:  # A near miss counts.
            starts, ends = ((self.town.xy[self.town.links] - gesture.xy) @ [1, 1j]).T
            along = ends - starts
            share = (-(starts * along.conj()).real / (abs(along) ** 2).clip(1e-30)).clip(0, 1)
            gaps = abs(starts + share * along)
            if gaps.min() > REACH * np.ptp(self.town.xy, axis=0).max():
                return None
            link = int(gaps.argmin())
        else:
            return None
        return "reopen" if link in state else "close", *self.town.ends(link)

    def compute(self, state: Closed, scenario: str) -> dict[str, Any]:
        """Route every trip with and without the closures."""
        before, after = self._traffic(scenario, ()), self._traffic(scenario, state)
        lost = "Some trips have no route now, and the means leave them out. Click a × to reopen."
        return {
            "closed": [self.town.ends(link) for link in state],
            "shut": list(state),
            "before": before,
            "after": after,
            "change": self.town.by_link(after.arcs - before.arcs),
            "hint": lost * (after.cut_off > before.cut_off),
        }

    def setup(self, figure: Figure) -> Update:
        """Draw the traffic beside its change."""
        town = self.town
        flows, changes = maps = [*map(GraphDrawing, town.maps(figure, "change since the closures"))]
        crosses = []
        for drawing in maps:
            drawing.frame(town.xy, margin=0.02)
            crosses += drawing.ax.plot([], [], "X", color="black", mec="white", ms=11, zorder=4)

        def update(result: Result) -> None:
            trips, change = town.by_link(result.after.arcs), result.change
            usual = town.by_link(result.before.arcs)
            # A side street's detour must show as well as the highway's.
            shifted = np.abs(change) / (np.abs(change).max() or 1)
            signs = np.where(shifted < 0.01, "#C4C4C4", np.where(change > 0, RED, BLUE))
            for drawing, colours, widths in [
                (flows, town.colours, 0.35 + np.minimum(5 * trips / usual.max(), 9)),
                (changes, signs, 0.5 + 5 * shifted),
            ]:
                drawing.show(town.xy, town.links, area=0, edge_color=colours, edge_width=widths)
                values = {"trips": trips.round(), "change": change.round()}
                drawing.describe(town.names, prominence=False, movable=False, edge_values=values)
            for marks in crosses:
                marks.set_data(*town.middles[result.shut].T)
                describe(
                    marks,
                    map(self._cross, result.shut),
                    {"trips before": usual[result.shut].round()},
                )

        return update

    def readout(self, result: Result) -> dict[str, Any]:
        """Say what the closures cost."""
        cut_off = result.after.cut_off
        return {"roads closed": len(result.closed), **mean_trips(result), "trips cut off": cut_off}

    def code(self, result: Result) -> str:
        """Route the trips twice."""
        length = length_for(result.scenario)
        return listing(
            self.town.code,
            f"closed = {result.closed!r}",
            f"before = mnc.roads.traffic(town, length={length!r})",
            f"after = mnc.roads.traffic(town, length={length!r}, closed=closed)",
            "change = after.mean_trip / before.mean_trip - 1",
            {"roads closed": "len(closed)", **MEAN_TRIPS, "trips cut off": "after.cut_off"},
        )

    def example(self) -> Iterator[Captioned]:
        """Close the busiest road, and then twice the road that took most of its traffic."""
        state, before = self.start, self._traffic("time", ())
        last, scores, which = before, self.town.by_link(before.arcs), "the busiest road"
        while len(state) < 3 and scores.max() > 0:
            state = (*state, int(scores.argmax()))
            after = self._traffic("time", state)
            growth = after.mean_trip["time"] / before.mean_trip["time"] - 1
            effects = [f"Close {which}."]
            effects += [f"Mean trip time: {growth:+z.1%} since the start."] * (after.trips > 0)
            if lost := before.trips - after.trips:
                effects.append(f"{lost:,} trips have no route.")
            yield Captioned(" ".join(effects), ("close", *self.town.ends(state[-1])))
            scores, last = self.town.by_link(after.arcs - last.arcs), after
            which = "the road that gained most traffic"
