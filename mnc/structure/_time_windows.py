"""Cuts a log of contacts into a graph for each window of time."""

import numbers
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import MAX_NODES, non_negative, number, one_of
from mnc.core.arrays import distinct_edges, edge_array, with_edges
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, as_graph, edge_values
from mnc.core.notices import notice, plural, progress

TIME_TITLES = ("time", "timestamp", "datetime", "date", "t", "day", "year")
MAX_WINDOWS = 100_000


def time_windows(
    log: Any,
    *,
    width: Any,
    time: Any = None,
    start: Any = None,
    columns: tuple[Any, Any] | None = None,
    directed: bool | None = None,
    weight: str | None = WEIGHT,
) -> dict[Any, ig.Graph]:
    """Cut a log of contacts into a graph for each window of time (section 1.6).

    A window includes its start and not its end. Every graph has all the log's nodes, in one order,
    and a window with no contact gives a graph with no edge. Contacts of a node with itself are
    left out, with a notice.

    Parameters
    ----------
    log
        A DataFrame with a row per contact, or a graph with an edge per contact, as
        ``mnc.read_graph(file, repeats="keep")`` gives.
    width
        A window's length: a number in the log's own unit or, for dates, text such as ``"15min"``,
        ``"1h"`` or ``"7D"``.
    time
        The column or edge attribute with the times: numbers, dates, or text such as
        ``2024-03-31 14:05``. By default it has a title such as "time" or "date".
    start
        When a window starts. By default the first contact or, for dates, midnight before it.
    columns
        The table's two columns of nodes. By default they are the first two besides the time.
    directed
        Whether a contact has a direction. By default a graph's does if the graph is directed, and
        a table's does not.
    weight
        The column or attribute to add up for each pair. Without one, contacts are counted.

    Returns
    -------
    dict
        From each window's start to its graph, in order. The totals are in ``es["weight"]``.

    Examples
    --------
    >>> log = pd.DataFrame({"time": [0, 20, 70], "i": ["a", "b", "b"], "j": ["b", "a", "c"]})
    >>> graphs = mnc.structure.time_windows(log, width=60)
    >>> {start: (g.get_edgelist(), g.es["weight"]) for start, g in graphs.items()}
    {0: ([(0, 1)], [2.0]), 60: ([(1, 2)], [1.0])}
    """
    if isinstance(log, pd.DataFrame):
        time = _time_title(time, list(log.columns))
        g, edges = _read_table(log, time, columns)
        times = log[time].rename(f"log[{time!r}]")  # Named as an error should spell it.
        amounts = _amounts(log, weight)
    else:
        g = as_graph(log)
        time = _time_title(time, g.es.attributes())
        if f"{time}_all" in g.es.attributes():
            raise InputError(
                "The reader merged each pair's contacts into one edge, so the later ones would be "
                "lost. Read the file with repeats='keep'."
            )
        edges, times = edge_array(g), pd.Series(g.es[time], name=f"log.es[{time!r}]")
        amounts = edge_values(g, weight, "weight")
    directed = g.is_directed() if directed is None else directed
    window, starts = _windows(times, width, start, g.vcount())
    amounts = np.ones(len(edges)) if amounts is None else amounts
    edges = edges if directed else np.sort(edges, axis=1)
    loops = edges[:, 0] == edges[:, 1]
    if loops.any():
        notice(f"Left out {plural(int(loops.sum()), 'contact')} of a node with itself.")
    rows_of = pd.Series(window).groupby(np.where(loops, -1, window)).indices
    graphs = {}
    for index, begins in enumerate(progress(starts, "windows")):
        rows = rows_of.get(index, np.empty(0, int))
        pairs, pair_of_row = distinct_edges(g.vcount(), edges[rows])
        graphs[begins] = with_edges(g, pairs, directed=directed)
        graphs[begins].es["weight"] = np.bincount(pair_of_row, amounts[rows]).tolist()
        graphs[begins]["name"] = f"from {begins}"
    return graphs


def _time_title(time: Any, titles: list[Any]) -> Any:
    if time is not None:
        return one_of("time", time, titles)
    found = [title for title in titles if str(title).strip().lower() in TIME_TITLES]
    if len(found) != 1:
        present = ", ".join(map(repr, titles)) or "none"
        raise InputError(f"Name the column of times with time=. The log has: {present}.")
    return found[0]


def _read_table(log: pd.DataFrame, time: Any, columns: Any) -> tuple[ig.Graph, np.ndarray]:
    """Return the log's nodes as a graph without edges, and each row's ends."""
    others = [title for title in log.columns if title != time]
    ends = [one_of("Each of columns", title, others) for title in columns or others[:2]]
    if len(ends) != 2:
        raise InputError("A log needs two columns of nodes. Name them with columns=('a', 'b').")
    if columns is None and len(others) > 2:
        _refuse_row_ids(log, others)
        notice(f"Took {ends[0]!r} and {ends[1]!r} as the nodes. To choose others, pass columns=.")
    codes, names = pd.factorize(log[ends].to_numpy().ravel())
    if (codes < 0).any():
        raise InputError("Some contacts lack a node. Fill them in, or remove them with dropna.")
    return ig.Graph(len(names), vertex_attrs={"name": names.tolist()}), codes.reshape(-1, 2)


def _refuse_row_ids(log: pd.DataFrame, titles: list[Any]) -> None:
    """Ask if the first column names the rows, and the next two share names as ends do."""
    first, second, third = (log[title] for title in titles[:3])
    shared = titles[2] != "weight" and second.isin(third).any()
    if shared and first.is_unique and not first.isin(second).any():
        raise InputError(
            f"{titles[0]!r} differs on every row, so it may name the contacts and not the nodes. "
            f"Name the nodes' columns, as in columns=({titles[1]!r}, {titles[2]!r})."
        )


def _amounts(log: pd.DataFrame, weight: str | None) -> np.ndarray | None:
    if weight is None or (weight is WEIGHT and weight not in log):
        return None
    return non_negative(f"The column {weight!r}", log[one_of("weight", str(weight), list(log))])


def _windows(times: pd.Series, width: Any, start: Any, n: int) -> tuple[np.ndarray, list[Any]]:
    """Return each contact's window, counted from 0, and when each window starts."""
    if times.empty or times.isna().any():
        raise InputError("The log needs contacts, each with a time. Remove rows that have none.")
    if pd.api.types.is_numeric_dtype(times):
        number("With times that are numbers, width (in their unit)", width, above=0)
        start = times.min().item() if start is None else start
        number("With times that are numbers, start", start)
        # Rounded, or 0.3 would fall before the third multiple of 0.1.
        window = np.floor(((times - start) / width).round(9)).to_numpy(float)
    else:
        times, width, start = _as_dates(times, width, start)
        window = ((times - start) // width).to_numpy(float)
    first, count = window.min(), np.ptp(window) + 1
    if not count <= min(MAX_WINDOWS, MAX_NODES // n):
        raise InputError(
            f"That width gives {count:,.0f} graphs of {plural(n, 'node')}, which is too many. "
            "Choose wider windows, or a part of the log."
        )
    return (window - first).astype(int), [
        start + (int(first) + i) * width for i in range(int(count))
    ]


def _as_dates(times: pd.Series, width: Any, start: Any) -> tuple[pd.Series, Any, Any]:
    try:
        times = pd.to_datetime(times, format="ISO8601")
    except (TypeError, ValueError):
        raise InputError(
            "The times must be numbers, or dates such as 2024-03-31 14:05 in one time zone. "
            f"Convert them first, as in {times.name} = pd.to_datetime({times.name}, "
            "dayfirst=True, utc=True), with dayfirst=False if the month comes first."
        ) from None
    try:
        length = pd.NaT if isinstance(width, numbers.Real) else pd.Timedelta(width)
        begins = times.min().normalize() if start is None else pd.Timestamp(start)
    except (TypeError, ValueError):
        length = pd.NaT
    if not length > pd.Timedelta(0):
        raise InputError(
            "With dates, width is a fixed length such as '15min', '1h' or '30D', and start a date."
        )
    return times, length, begins if begins.tz else begins.tz_localize(times.dt.tz)
