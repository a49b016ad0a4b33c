"""Reads a street network from OSMnx's GraphML, or from two tables like Reno's."""

import re
from pathlib import Path
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import number, one_of
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.notices import collect_notices, notice, plural
from mnc.io import read_graph
from mnc.io.files import PathLike, stem
from mnc.io.titles import words

KM_PER_MILE = 1.609344
SHORTEST = 0.01
# Column titles, in order of preference, and the units that may follow them.
# read_graph renames a weight that is not to count as one.
LENGTHS = ["length", "len", "distance", "dist", "w", "weight", "weightcolumn"]
METRES = dict.fromkeys(["", "m", "metres", "meters"], 1.0) | {"km": 1000, "ft": 0.3048}
METRES |= {"feet": 0.3048, "mi": 1000 * KM_PER_MILE, "miles": 1000 * KM_PER_MILE}
SPEEDS = ["speed", "maxspeed", "speedlimit"]
KM_PER_HOUR = dict.fromkeys(["", "kph", "kmh", "kmph"], 1.0) | {"mph": KM_PER_MILE}
LONGITUDES, LATITUDES = ["lon", "lng", "long", "longitude"], ["lat", "latitude"]
NO_UNIT = {"": 1.0}


def read(
    path: PathLike,
    *,
    nodes: PathLike | None = None,
    directed: bool = True,
    default_speed: float = 40,
    **options: Any,
) -> ig.Graph:
    r"""Read a town's streets as a directed graph with lengths, speeds and times (section 11.1).

    A road with no speed gets the mean of its OpenStreetMap class, or else `default_speed`. Parallel
    roads and loops stay. A notice says what was read and what was filled in.

    Parameters
    ----------
    path
        A ``.graphml`` file saved by OSMnx, or a table with the columns ``from``, ``to``, ``length``
        (or ``w``) in metres and ``speed`` in km/h. A title may give other units, as in
        ``length_km`` or ``speed (mph)``.
    nodes
        With a table of roads: the table of intersections, with ``id``, ``lat`` and ``lon``.
    directed
        False if a table lists each two-way road only once, and has no one-way road.
    default_speed
        In km/h.
    **options
        For tables: passed to `mnc.read_graph`, such as ``decimal=","``.

    Returns
    -------
    igraph.Graph
        Nodes have ``lon`` and ``lat`` (``x`` and ``y`` if the map is projected). Arcs have
        ``length`` in metres, ``speed`` in km/h, ``time`` in seconds, ``street`` if the file has
        names, and ``highway``: true of motorways or, if the file marks none, of the fastest roads.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("roads.csv").write_text("from,to,length,speed\n1,2,500,50\n2,1,500,90\n")
    >>> _ = Path("nodes.csv").write_text("id,lat,lon\n1,52.2,21.0\n2,52.204,21.0\n")
    >>> town = mnc.roads.read("roads.csv", nodes="nodes.csv")
    >>> town.es["time"], town.es["highway"]
    ([36.0, 20.0], [False, True])
    """
    default_speed = number("default_speed", default_speed, above=0)
    one_of("directed", directed, (True, False))
    if isinstance(path, str | Path) and re.search(r"(?i)\.(graphml|xml)(\.\w+)?$", str(path)):
        if nodes is not None or options:
            raise InputError("A GraphML file holds the whole town. Drop the options for tables.")
        with collect_notices():
            raw = read_graph(path, names="id", weight=False, repeats="keep")
    elif nodes is None:
        raise InputError(
            "Give a .graphml file saved by OSMnx, or a table of roads together with nodes=, "
            "a table with the columns id, lat and lon."
        )
    else:
        with collect_notices():
            raw = read_graph(path, True, nodes=nodes, weight=False, repeats="keep", **options)
    name, said = Path(path).name, list[str]()
    if not raw.ecount():
        raise InputError(f"{name} has no roads. Check that it was saved whole.")
    roads, edges = _roads(raw, name, default_speed, said), edge_array(raw)
    if not (directed and raw.is_directed()):
        roads, edges = pd.concat([roads, roads]), np.vstack([edges, edges[:, ::-1]])

    g = from_edges(raw.vcount(), edges, directed=True)
    g["name"], g.vs["name"] = stem(name), raw.vs["name"]
    for title, values in _places(raw, Path(nodes or path).name).items():
        g.vs[title] = values.tolist()
    for title in roads:
        g.es[title] = roads[title].tolist()
    if not any(g.is_mutual()):
        said.append("Every road is one-way (else pass directed=False).")
    if outside := g.vcount() - max(g.connected_components("strong").sizes()):
        said.append(f"The largest strongly connected part leaves out {plural(outside, 'node')}.")
    size = f"{name}: {plural(g.vcount(), 'node')}, {plural(g.ecount(), 'arc')}."
    notice(" ".join([size, *said]))
    return g


def _column(items: Any, titles: list[str], units: dict[str, float]) -> tuple[Any, float]:
    """Return the values under the first of the titles that is present, and their unit."""
    present = {"".join(words(title)): title for title in items.attributes()}
    for title in titles:
        for unit, factor in units.items():
            if title + unit in present:
                return pd.Series(items[present[title + unit]], dtype=object), factor
    return None, 1.0


def _numbers(cells: pd.Series) -> pd.Series:
    # to_numeric alone would lose the last digit of a float that is written as text.
    return cells.where(pd.to_numeric(cells, errors="coerce").notna()).astype(float)


def _texts(cells: pd.Series) -> pd.Series:
    return cells.astype(str).where(cells.notna(), "")


def _roads(raw: ig.Graph, name: str, default_speed: float, said: list[str]) -> pd.DataFrame:
    def require(holds: pd.Series, cells: pd.Series, what: str) -> None:
        if not holds.all():
            row = int(holds.to_numpy().argmin())
            tail, head = raw.vs[raw.es[row].tuple]["name"]
            raise InputError(
                f"{name}: the road from {tail!r} to {head!r} has the {what} "
                f"{_texts(cells)[row]!r}. Give it a positive number."
            )

    cells, unit = _column(raw.es, LENGTHS, METRES)
    if cells is None:
        listed = ", ".join(map(repr, raw.es.attributes())) or "none"
        raise InputError(f"{name} has no column titled 'length'. Its other columns: {listed}.")
    length = _numbers(cells) * unit
    require(np.isfinite(length) & (length >= 0), cells, "length")
    if zero := int((length == 0).sum()):
        said.append(f"Took 1 cm as the length of {plural(zero, 'road')} of length 0.")
    length = length.mask(length == 0, SHORTEST)

    speed = pd.Series(np.nan, length.index)
    cells, unit = _column(raw.es, SPEEDS, KM_PER_HOUR)
    if cells is not None:
        texts = _texts(cells)
        speed = texts.map({text: _speed(text, unit) for text in texts.unique()}).astype(float)
        require(~(speed <= 0), cells, "speed")
    cells, _ = _column(raw.es, ["highway"], NO_UNIT)
    kinds = pd.Series("", length.index) if cells is None else _texts(cells)
    # OSMnx lists the values of all the pieces that it merged into one road.
    kinds = kinds.str.extract(r"(\w+)", expand=False)
    unknown = int(speed.isna().sum())
    speed = speed.fillna(speed.groupby(kinds).transform("mean"))
    if guessed := unknown - int(speed.isna().sum()):
        said.append(f"Gave {plural(guessed, 'road')} with no speed the mean of the same class.")
    if unknown > guessed:
        said.append(
            f"Gave {plural(unknown - guessed, 'road')} with no speed {default_speed:g} km/h "
            "(else pass default_speed=)."
        )
    speed = speed.fillna(default_speed)

    motorway, fastest = kinds == "motorway", (speed == speed.max()) & (speed > speed.min())
    roads = pd.DataFrame({"length": length, "speed": speed, "time": 3.6 * length / speed})
    roads["highway"] = motorway if motorway.any() else fastest
    cells, _ = _column(raw.es, ["street", "name"], NO_UNIT)
    return roads if cells is None else roads.assign(street=_texts(cells))


def _speed(text: str, unit: float) -> float:
    """Read "50", "30 mph" or a list of such, in km/h. A word such as "signals" gives NaN."""
    found = re.findall(r"(?i)(-?\d+(?:[.,]\d+)?) *(mph|km/?h|kph)?", text)
    speeds = [
        float(value.replace(",", "."))
        * (KM_PER_HOUR[own.lower().replace("/", "")] if own else unit)
        for value, own in found
    ]
    return float(np.mean(speeds)) if speeds else np.nan


def _places(raw: ig.Graph, name: str) -> dict[str, pd.Series]:
    lon, lat = (_column(raw.vs, titles, NO_UNIT)[0] for titles in (LONGITUDES, LATITUDES))
    titled_degrees = lon is not None and lat is not None
    if not titled_degrees:
        lon, lat = (_column(raw.vs, [title], NO_UNIT)[0] for title in "xy")
    if lon is None or lat is None:
        raise InputError(f"{name} gives no positions. Nodes need 'lat' and 'lon', or 'x' and 'y'.")
    lon, lat = _numbers(lon), _numbers(lat)
    if not (placed := np.isfinite(lon + lat).to_numpy()).all():
        node = raw.vs[int(placed.argmin())]["name"]
        raise InputError(f"{name} gives no position for node {node!r}. Add its two coordinates.")
    if lon.abs().max() <= 180 and lat.abs().max() <= 90:
        return {"lon": lon, "lat": lat}
    if titled_degrees:
        raise InputError(
            f"{name} has a latitude past 90 or a longitude past 180. If the columns are swapped, "
            "swap their titles. If they are not degrees, title them x and y."
        )
    return {"x": lon, "y": lat}
