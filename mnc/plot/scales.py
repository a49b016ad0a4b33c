"""Turns values into colours, shapes, areas and widths, for still pictures and views alike."""

import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import (
    CSS4_COLORS,
    Colormap,
    LinearSegmentedColormap,
    Normalize,
    SymLogNorm,
    is_color_like,
    to_rgba_array,
)

from mnc.core.arguments import non_negative, one_of, suggestion
from mnc.core.errors import InputError
from mnc.core.graphs import in_node_order
from mnc.core.notices import plural
from mnc.plot.artists.graph import group_colours
from mnc.plot.style import GREY

# What whole numbers are often called, where their values alone could mislead.
GROUPINGS = {"community", "component", "cluster", "group", "class"}
AMOUNTS = {"degree", "coreness", "eccentricity", "distance", "year", "age", "count"}
FEW_GROUPS = 12
# Counts whose largest is so many times their median get a logarithmic scale.
MAX_SKEW = 100
# A colour map with more colours than this is a gradient.
MAX_SEPARATE = 20
# Matplotlib's markers, in the order in which groups get them.
SHAPES = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "plus": "P", "star": "*"}
SHAPES |= {"cross": "X", "pentagon": "p"}
NO_SHAPE = "."


@dataclass(frozen=True, eq=False)
class Colouring:
    """A row of RGBA for each node, and what a key must tell.

    A scale has `scale`. Groups have `names`, and in `groups` each node's place among them, or -1.
    Colours that were given as such have neither, and no `values`.
    """

    colours: np.ndarray
    title: str = ""
    values: pd.Series | None = None
    scale: ScalarMappable | None = None
    names: list[Any] = field(default_factory=list)
    groups: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Shaping:
    """A matplotlib marker for each node. `names` and `groups` are as in `Colouring`."""

    markers: np.ndarray
    title: str = ""
    names: list[Any] = field(default_factory=list)
    groups: np.ndarray | None = None


def title_of(values: Any) -> str:
    """Return what values per node are called: an attribute's name, a Series' name, or nothing."""
    if isinstance(values, ig.VertexClustering):
        return "community"
    if isinstance(values, pd.DataFrame):
        return ", ".join(map(str, values.columns))
    name = values if isinstance(values, str) else getattr(values, "name", None)
    return "" if name is None else str(name)


def node_colours(g: ig.Graph, color: Any, palette: Any = None) -> Colouring:
    """Read ``color=``: one colour, a colour for each node, numbers, or groups.

    Whole numbers are groups if they look like a partition's. A `palette` settles it: separate
    colours mean groups, and a gradient a scale. Missing values and negative group numbers are grey.
    """
    mixed = isinstance(color, tuple) and len(color) != g.vcount()  # Red, green and blue.
    named = isinstance(color, str) and color not in g.vs.attributes()
    if (mixed or named) and is_color_like(color):
        return Colouring(np.repeat(to_rgba_array(color), g.vcount(), axis=0))
    values, title = _per_node(g, color, "color"), title_of(color)
    groups, names = pd.factorize(values, sort=True)
    if palette is None and len(names) and all(map(_is_colour, names)):
        return Colouring(to_rgba_array([*names, GREY])[groups])
    numeric = pd.api.types.is_any_real_numeric_dtype(values) and len(names) > 0
    whole = numeric and bool(np.isfinite(names).all() and (names % 1 == 0).all())
    if isinstance(palette, str):
        palette = colormaps[_colormap_name(palette)]
    gradient = isinstance(palette, Colormap) and palette.N > MAX_SEPARATE
    if palette is None:
        scaled = not (whole and _are_group_numbers(g, values, np.asarray(names), title.lower()))
    else:
        scaled = gradient or not (whole or len(names) <= FEW_GROUPS or isinstance(palette, Mapping))
    if numeric and scaled:
        amounts = np.ma.masked_invalid(values.to_numpy(float, na_value=np.nan))
        # On an even scale, a few huge counts would leave all the others in one colour.
        skewed = whole and names[0] >= 0 and names[-1] > MAX_SKEW * max(values.median(), 1)
        norm = SymLogNorm(1, linscale=0.3) if skewed else Normalize()
        scale = ScalarMappable(norm, _gradient(palette).with_extremes(bad=GREY))
        return Colouring(scale.to_rgba(amounts), title, values, scale)
    if palette is None:
        colours = group_colours(values.fillna(-1) if numeric else groups)
    else:
        chosen = palette(np.linspace(0, 1, len(names))) if gradient else palette
        colours = np.vstack([_chosen_colours(chosen, names.tolist()), to_rgba_array(GREY)])[groups]
    return Colouring(colours, title, values, names=names.tolist(), groups=groups)


def _per_node(g: ig.Graph, given: Any, option: str) -> pd.Series:
    if isinstance(given, np.ndarray) and given.ndim == 2:  # A colour map's rows of RGBA.
        given = list(map(tuple, given.tolist()))
    values = in_node_order(g, given, option).infer_objects()
    if values.dtype == object:  # Lists cannot be compared, nor numbers with text.
        values = values.map(lambda v: v if isinstance(v, tuple) else str(v), na_action="ignore")
    return values


def _colormap_name(name: str) -> str:
    if name not in colormaps:
        raise InputError(
            f"palette={name!r} names no colour map of matplotlib's, such as 'Set2' or 'magma'."
            + suggestion(name, colormaps)
        )
    return name


def _gradient(palette: Any) -> Colormap:
    if palette is None or isinstance(palette, Colormap):
        return colormaps["viridis"] if palette is None else palette
    stops = _rgba(palette)
    return LinearSegmentedColormap.from_list("", stops if len(stops) > 1 else ["white", *stops])


def _chosen_colours(palette: Any, names: list[Any]) -> np.ndarray:
    """Return a colour for each group. Those that a dict leaves out are grey."""
    if isinstance(palette, Mapping):
        if names and not any(name in palette for name in names):
            raise InputError(f"palette has no colour for any group, such as {names[0]!r}.")
        return _rgba([palette.get(name, GREY) for name in names] or [GREY])[: len(names)]
    colours = palette(np.arange(palette.N)) if isinstance(palette, Colormap) else _rgba(palette)
    if len(colours) < len(names):
        raise InputError(
            f"palette has {plural(len(colours), 'colour')} for {len(names):,} groups. Add more, "
            "or pass a dict from some groups to their colours, which leaves the rest grey."
        )
    return colours[: len(names)]


def _rgba(colours: Any) -> np.ndarray:
    listed = list(colours) if np.iterable(colours) else []
    if not listed or not all(map(is_color_like, listed)):
        raise InputError(
            "palette must be a list of colours such as ['teal', '#E69F00'], a dict from groups "
            "to colours, or the name of a colour map."
        )
    return to_rgba_array(listed)


def _is_colour(value: Any) -> bool:
    # Matplotlib would also take "m" and "0.5", which are far more often the names of groups.
    if isinstance(value, str):
        spelled = value.lower() in CSS4_COLORS or value.startswith(("#", "tab:"))
        return spelled and is_color_like(value)
    return isinstance(value, tuple) and is_color_like(value)


def _are_group_numbers(g: ig.Graph, values: pd.Series, distinct: np.ndarray, title: str) -> bool:
    """Tell them by their title, or by being small, counting up, or having −1 for "none"."""
    if title in GROUPINGS | AMOUNTS:
        return title in GROUPINGS
    if values.dtype.kind == "f" and not values.hasnans:
        return False
    if not values.hasnans and any(
        values.tolist() == g.degree(mode=m) for m in ("all", "in", "out")
    ):
        return False
    counting = distinct[0] in (0, 1) and (np.diff(distinct) == 1).all()
    repeating = len(distinct) < len(values) and (counting or distinct[0] == -1)
    return bool(repeating or -1 <= distinct[0] <= distinct[-1] < FEW_GROUPS)


def node_shapes(g: ig.Graph, shape: Any) -> Shaping:
    """Read ``shape=``: one shape, a shape for each node, or groups. A missing value is a dot."""
    known = SHAPES | {marker: marker for marker in SHAPES.values()}
    if isinstance(shape, str) and shape not in g.vs.attributes():
        chosen = shape if shape in known else one_of("shape", shape, [*SHAPES, *g.vs.attributes()])
        return Shaping(np.full(g.vcount(), known[chosen]))
    groups, names = pd.factorize(_per_node(g, shape, "shape"), sort=True)
    if all(name in known for name in names):
        return Shaping(np.array([*map(known.get, names), NO_SHAPE])[groups])
    if len(names) > len(SHAPES):
        raise InputError(
            f"shape has {len(names):,} different values, and there are {len(SHAPES)} shapes. "
            "Merge some, or show them with color=."
        )
    markers = np.array([*SHAPES.values(), NO_SHAPE])[groups]
    return Shaping(markers, title_of(shape), names.tolist(), groups)


def node_areas(g: ig.Graph, size: Any, usual: float) -> np.ndarray:
    """Read ``size=``, one area in square points or a value per node, as an area for each node."""
    if size is None or isinstance(size, numbers.Real):
        return np.full(g.vcount(), usual if size is None else size, dtype=float)
    values = non_negative("size", in_node_order(g, size, "size").fillna(0))
    return 0.4 * usual + max(1.6 * usual, 220) * values / (values.max(initial=0) or 1)


def edge_widths(weights: np.ndarray, usual: float) -> np.ndarray:
    """Return widths that grow with the root of the weight, up to five times the `usual`."""
    if not len(weights) or not np.ptp(weights):
        return np.full(len(weights), usual)
    roots = np.sqrt(weights)
    return usual * (0.5 + 4.5 * (roots - roots.min()) / np.ptp(roots))
