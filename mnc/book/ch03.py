"""Printed numbers of chapter 3."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from mnc import centrality
from mnc.book.printed import Claim, Entry, Erratum
from mnc.course.problems.airport_tables import six_measures, within_state
from mnc.datasets import files, load

COLUMNS = ["degree", "pagerank", "authority", "hub", "between", "harmonic"]
# The printed betweenness is twice what the book's formula gives.
TABLES_3_5_AND_3_6 = {
    "3.5-lax": ("0.117", "0.215", "1.000", "1.000", Erratum("0.507", "0.253"), "0.833"),
    "3.5-sfo": ("0.090", "0.173", "0.970", "0.907", Erratum("0.362", "0.181"), "0.833"),
    "3.5-san": ("0.079", "0.124", "0.689", "0.726", Erratum("0.014", "0.007"), "0.690"),
    "3.5-oak": ("0.047", "0.073", "0.474", "0.441", Erratum("0.030", "0.015"), "0.667"),
    "3.5-sjc": ("0.042", "0.067", "0.416", "0.390", Erratum("0.047", "0.024"), "0.738"),
    "3.6-cec": ("4.01e-4", "0.008", "0.005", "0.005", Erratum("0.001", "0.0004"), "0.556"),
    "3.6-ipl": ("2.82e-4", "0.007", "0.004", "0.004", "0.000", "0.452"),
    "3.6-vis": ("3.09e-5", "0.045", "0.000", "0.000", "0.000", "0.048"),
    "3.6-mce": ("3.09e-5", "0.045", "0.000", "0.000", "0.000", "0.048"),
    "3.6-nzy": ("8.92e-7", "0.007", "0.000", "0.000", "0.000", "0.452"),
}
# Above the diagonal, row by row.
TABLE_3_7 = [
    *("0.774", "0.987", "0.974", "0.708", "0.797"),
    *("0.760", "0.748", "0.578", "0.575"),
    *("0.996", "0.702", "0.800"),
    *("0.699", "0.805"),
    "0.867",
]
DISTANCE_COLUMNS = ["harmonic", "closeness_entire", "closeness_per_component", "eccentricity"]
TABLE_3_10 = {
    "lax": ("0.833", "0.318", "0.864", 2),
    "sfo": ("0.833", "0.318", "0.864", 2),
    "san": ("0.690", "0.292", "0.679", 2),
    "mce": ("0.048", "0.048", "1.000", 1),
    "vis": ("0.048", "0.048", "1.000", 1),
}
PLACES = {
    "ABE": ("-75.441", "40.652"),
    "ABI": ("-99.682", "32.411"),
    "ABQ": ("-106.609", "35.040"),
    "ABR": ("-98.422", "45.449"),
    "ABY": ("-84.195", "31.535"),
}


def _sizes() -> dict[str, int]:
    g = load("airports")
    return {"nodes": g.vcount(), "arcs": g.ecount(), "states": len(set(g.vs["state"]))}


def _first_routes() -> dict[str, int]:
    rows = pd.read_csv(files("airports")["edges"], nrows=5).to_numpy()
    return {f"{origin}-{destination}": passengers for origin, destination, passengers in rows}


def _places() -> dict[str, float]:
    airports = load("airports").vs
    return {f"{v['name']}_{axis}": v[axis] for v in airports for axis in ("lon", "lat")}


def _california() -> pd.DataFrame:
    return six_measures(load("airports-california")).set_axis(COLUMNS, axis=1)


def _row(table: Callable[[], pd.DataFrame], code: str) -> pd.Series:
    return table().loc[code.upper()]


def _kendall() -> dict[str, float]:
    tau = _california().corr("kendall")
    return {f"{a}-{b}": tau.loc[a, b] for a, b in combinations(COLUMNS, 2)}


def _levels() -> tuple[pd.Series, np.ndarray]:
    coreness = centrality.table(load("airports-california"), "coreness")["coreness"]
    return coreness, np.select([coreness == coreness.max(), coreness <= 2], ["high", "low"], "mid")


def _coreness() -> dict[str, Any]:
    coreness, level = _levels()
    middle = coreness[level == "mid"]
    return {
        "max_coreness": coreness.max(),
        **{f"{name}_count": (level == name).sum() for name in ("high", "mid", "low")},
        "mid_min": middle.min(),
        "mid_max": middle.max(),
        "high_airports": " ".join(sorted(coreness.index[level == "high"])),
    }


def _medians() -> dict[str, Any]:
    """The figure prints no numbers, so check what the text says of it."""
    medians = _california().groupby(_levels()[1]).median()
    lead = medians.loc["high"] / medians.drop("high").max()
    return {
        "least_lead_of_the_core": lead.drop("harmonic").min(),
        "similar_across_levels": " ".join(lead.index[lead < 2]),
    }


def _distances() -> pd.DataFrame:
    g = load("airports-california")
    found = centrality.table(g, ["harmonic", "closeness"], mode="all")
    found = found.assign(inside=g.closeness(mode="all"), farthest=g.eccentricity(mode="all"))
    return found.set_axis(DISTANCE_COLUMNS, axis=1)


def _pandemic() -> dict[str, Any]:
    g = load("airports-california")
    leaders = centrality.pandemic_delta(g, alpha=0.1).nlargest(2).index
    return {"P": centrality.pandemic(g, alpha=0.1), "top_two": " ".join(leaders)}


def _with_ends(scores: pd.Series) -> dict[str, Any]:
    ranked = scores.sort_values(ascending=False).index
    return {**scores, "ends": " ".join([*ranked[:3], *ranked[-3:]])}


def _state_losses() -> dict[str, Any]:
    return _with_ends(centrality.group_table(load("airports"), "state", "efficiency")["efficiency"])


def _state_centralizations() -> dict[str, Any]:
    g = load("airports")
    sizes = pd.Series(g.vs["state"]).value_counts()
    found = {
        state: centrality.centralization(within_state(g, state), "pagerank", weight="weight")
        for state in sizes.index[sizes > 5]
    }
    return _with_ends(pd.Series(found))


def _states(**printed: str) -> dict[str, str]:
    return {**printed, "ends": " ".join(printed)}


ENTRIES = [
    Entry(
        "text-3.7-airports",
        {"nodes": 464, "arcs": 12000, "states": 51},
        _sizes,
    ),
    Entry(
        "table-3.2",
        {
            "SFO-LAX": 1442105,
            "LAX-SFO": 1438639,
            "MCO-ATL": 1436625,
            "ATL-MCO": 1424069,
            "LAX-JFK": 1277731,
        },
        _first_routes,
    ),
    Entry(
        "table-3.3",
        {
            f"{code}_{axis}": value
            for code, place in PLACES.items()
            for axis, value in zip(("lon", "lat"), place, strict=True)
        },
        _places,
    ),
    *(
        Entry(
            f"table-{row}",
            dict(zip(COLUMNS, values, strict=True)),
            partial(_row, _california, row[-3:]),
        )
        for row, values in TABLES_3_5_AND_3_6.items()
    ),
    Entry(
        "table-3.7",
        dict(zip(map("-".join, combinations(COLUMNS, 2)), TABLE_3_7, strict=True)),
        _kendall,
    ),
    Entry(
        "text-3.7-coreness",
        {
            "max_coreness": 13,
            "high_count": 9,
            "low_count": 5,
            "mid_count": 8,
            "mid_min": 4,
            "mid_max": 11,
            "high_airports": "FAT LAX OAK SAN SBA SFO SJC SMF SNA",
        },
        _coreness,
    ),
    Entry(
        "figure-3.9",
        {
            "least_lead_of_the_core": Claim("dominates", low=2),
            "similar_across_levels": Erratum("closeness", "harmonic"),
        },
        _medians,
    ),
    *(
        Entry(
            f"table-3.10-{code}",
            dict(zip(DISTANCE_COLUMNS, values, strict=True)),
            partial(_row, _distances, code),
        )
        for code, values in TABLE_3_10.items()
    ),
    Entry("text-3.7-pandemic", {"P": "6.94", "top_two": "SFO LAX"}, _pandemic),
    Entry(
        "table-3.12",
        _states(TX="0.159", CA="0.134", FL="0.113", DE="0.008", RI="0.006", NH="0.005"),
        _state_losses,
    ),
    Entry(
        "table-3.13",
        _states(MI="0.373", GA="0.361", NC="0.358", NE="0.077", AR="0.067", ND="0.061"),
        _state_centralizations,
    ),
]
