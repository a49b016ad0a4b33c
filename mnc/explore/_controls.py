"""The three kinds of control, in one look."""

import numbers
from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from mnc.core.errors import InputError

STYLE = {"description_width": "initial"}


def _layout(width: str) -> widgets.Layout:
    return widgets.Layout(width=width, max_width="100%", margin="2px 16px 2px 0")


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> widgets.Widget:
    """Make a slider for an `Explorer`. Its values are ints if all four numbers are.

    Parameters
    ----------
    label
        Text beside the slider.
    low, high, value, step
        Its range, first value and step.

    Examples
    --------
    >>> mnc.explore.slider("mean degree", 0, 4, 0.5, step=0.05).value
    0.5
    """
    whole = all(isinstance(number, int) for number in (low, high, value, step))
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return (widgets.IntSlider if whole else widgets.FloatSlider)(
        description=label,
        min=low,
        max=high,
        value=value,
        step=step,
        readout_format=f".{decimals}f",
        style=STYLE,
        layout=_layout("440px"),
    )


def choice(
    label: str,
    options: Sequence[Any] | Mapping[str, Any],
    value: Any = None,
    *,
    ordered: bool = False,
) -> widgets.Widget:
    """Make a menu for an `Explorer`.

    Parameters
    ----------
    label
        Text beside the menu.
    options
        The values, or a dict from the text shown to the value.
    value
        The first value; by default the first option.
    ordered
        Show a slider, for a series such as 10, 100, 1000.

    Examples
    --------
    >>> mnc.explore.choice("space", {"square": False, "torus": True}).value
    False
    """
    pairs = (
        list(options.items()) if isinstance(options, Mapping) else [(str(o), o) for o in options]
    )
    return (widgets.SelectionSlider if ordered else widgets.Dropdown)(
        description=label,
        options=pairs,
        value=pairs[0][1] if value is None else value,
        style=STYLE,
        layout=_layout("440px" if ordered else "max-content"),
    )


def toggle(label: str, value: bool = False) -> widgets.Widget:
    """Make a check box for an `Explorer`.

    Parameters
    ----------
    label
        Text beside the box.
    value
        Whether it starts ticked.

    Examples
    --------
    >>> mnc.explore.toggle("torus").value
    False
    """
    return widgets.Checkbox(value, description=label, indent=False, layout=_layout("max-content"))


def check_value(name: str, control: widgets.Widget, value: Any) -> None:
    """Refuse a value that the control cannot take. A slider alone would clamp it in silence."""
    if control.has_trait("options"):
        pairs = [o if isinstance(o, tuple) else (o, o) for o in control.options]
        allowed = [option for _label, option in pairs]
        fits, wanted = value in allowed, f"one of {', '.join(map(repr, allowed[:12]))}"
        wanted += ", …" * (len(allowed) > 12)
    elif control.has_trait("max"):
        fits = isinstance(value, numbers.Real) and control.min <= value <= control.max
        wanted = f"a number from {control.min:g} to {control.max:g}"
    else:
        fits, wanted = isinstance(value, type(control.value)), f"a value like {control.value!r}"
    if not fits:
        raise InputError(f"The control {name} cannot be {value!r}. Give {wanted}.")
