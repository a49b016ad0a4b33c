"""Writes a page that shows the roads, to pan and zoom."""

import hashlib
import itertools
import json
import re
from pathlib import Path
from typing import Any

import igraph as ig
import numpy as np

from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.files import explained, numbered, write_numbered
from mnc.core.graphs import GraphLike, as_graph, graph_name, node_index
from mnc.io.files import PathLike

MARGIN_DEGREES = 0.001
# Without Leaflet, which is the global L, the page would be blank.
OFFLINE = """<p id="offline" hidden style="margin:2em;font:20px sans-serif">This map needs the
internet, for the Leaflet library. Connect and reload, or draw the town with
mnc.plot.roads.</p><script>document.getElementById("offline").hidden = Boolean(window.L)</script>"""

# OpenStreetMap refuses requests with no Referer, and a page on disk sends none: its tiles would all
# be error pictures. So only a page on a web server asks for them.
BACKGROUND = """<style>.leaflet-container {{background: white}}</style>
<script>if (window.L && location.protocol !== "file:") {tiles}.addTo({map})</script>"""


def save_map(graph: GraphLike, path: PathLike | None = None) -> Path:
    """Write a map to pan and zoom in a browser, as in Figure 11.2 (section 11.1).

    The page holds the graph's data, so it falls under the data's licence. It credits OpenStreetMap.
    Opened from disk, it shows the streets on white; from a web server, over OpenStreetMap's tiles.
    No file is ever replaced: one that already shows this map is left as it is, and if another has
    the name, the new one gets a number.

    Parameters
    ----------
    graph
        An igraph or networkx graph whose nodes have ``lon`` and ``lat``. Each edge is a straight
        line. Pointing at it shows its ends, and its ``street``, ``length`` and ``speed`` if any.
    path
        By default the graph's name and ``-map.html``, in the current folder.

    Returns
    -------
    pathlib.Path
        The file to open.

    Examples
    --------
    >>> street = ig.Graph([(0, 1)], vertex_attrs={"lon": [21.0, 21.01], "lat": [52.2, 52.2]})
    >>> mnc.roads.save_map(street, "street.html").name
    'street.html'
    """
    g = as_graph(graph, min_nodes=2)
    places = _degrees(g)
    roads = _roads(g, places)
    # folium's page has random identifiers, so a page is recognised by what it shows.
    shown = json.dumps([roads, BACKGROUND]).encode()
    stamp = f"<!-- mnc map {hashlib.sha256(shown).hexdigest()} -->\n".encode()
    stem = re.sub(r"\W+", "-", graph_name(g).lower()).strip("-")[:50] or "road"
    wanted = Path(f"{stem}-map.html" if path is None else path).expanduser()
    with explained(wanted, "Choose another path."):
        if wanted.is_dir():
            raise InputError(f"{wanted} is a folder. Name a file, such as 'town-map.html'.")
        for taken in itertools.takewhile(Path.exists, numbered(wanted)):
            if taken.is_file() and taken.read_bytes().endswith(stamp):
                return taken
        return write_numbered(wanted, _page(roads, places).encode() + b"\n" + stamp)


def _degrees(g: ig.Graph) -> np.ndarray:
    try:
        places = np.array([g.vs["lon"], g.vs["lat"]], dtype=float).T
    except (KeyError, TypeError, ValueError):
        places = np.full((1, 2), np.nan)
    if not (np.abs(places) <= [180, 90]).all() or not g.ecount():
        raise InputError(
            "A web map needs edges, and the attributes 'lon' and 'lat' of every node in degrees. "
            "Read the town with mnc.roads.read, from a file that is not projected."
        )
    return places


def _as_text(text: str) -> str:
    """Spell out all punctuation: the text passes through a template, a script and a page."""
    return re.sub(r"[^\w ]", lambda match: f"&#{ord(match[0])};", text)


def _roads(g: ig.Graph, places: np.ndarray) -> dict[str, Any]:
    names, features = node_index(g), []
    arrow = "→" if g.is_directed() else "–"
    for edge, ends in zip(g.es, edge_array(g), strict=True):
        facts = edge.attributes()
        parts = [str(facts.get("street") or ""), f"{names[ends[0]]} {arrow} {names[ends[1]]}"]
        for key, unit in [("length", "m"), ("speed", "km/h")]:
            if isinstance(facts.get(key), int | float):
                parts.append(f"{facts[key]:,.0f} {unit}")
        features.append(
            {
                "type": "Feature",
                "id": edge.index,
                "geometry": {"type": "LineString", "coordinates": places[ends].round(6).tolist()},
                "properties": {
                    "html": _as_text(", ".join(filter(None, parts))),
                    "highway": facts.get("highway") is True,
                },
            }
        )
    return {"type": "FeatureCollection", "features": features}


def _page(roads: dict[str, Any], places: np.ndarray) -> str:
    import folium  # A second of importing that the rest of the chapter does not need.

    corners = np.array([places.min(axis=0) - MARGIN_DEGREES, places.max(axis=0) + MARGIN_DEGREES])
    box = corners[:, ::-1].tolist()
    page = folium.Map(tiles=None, prefer_canvas=True, control_scale=True)
    tiles = folium.TileLayer("OpenStreetMap", show=False)
    tiles.add_to(page)
    folium.Rectangle(box, color="#0072B2", weight=2).add_to(page)
    folium.GeoJson(
        roads,
        attribution=tiles.options["attribution"],
        style_function=lambda road: {
            "color": "#D55E00" if road["properties"]["highway"] else "#222222",
            "weight": 2,
        },
        # Leaflet shows HTML. folium's own tooltip would escape ours a second time.
        on_each_feature=folium.JsCode(
            "(road, line) => line.bindTooltip(road.properties.html, {sticky: true})"
        ),
    ).add_to(page)
    page.fit_bounds(box)
    background = BACKGROUND.format(tiles=tiles.get_name(), map=page.get_name())
    html = page.get_root().render().replace("<body>", f"<body>{OFFLINE}", 1)
    return html.removesuffix("</html>") + f"{background}\n</html>"
