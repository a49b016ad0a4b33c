"""The three kinds of control, in one look."""

import contextlib
import math
import numbers
import re
from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import traitlets

from mnc.core.errors import InputError

STYLE = {"description_width": "initial"}


def _layout(width: str) -> widgets.Layout:
    return widgets.Layout(width=width, max_width="100%", margin="2px 16px 2px 0")


class _Stepped(widgets.Widget):
    """Keeps a slider's value on its steps, whether it was dragged, typed or set from Python."""

    @traitlets.validate("value")
    def _validate_value(self, proposal: Any) -> float:
        value = min(max(proposal.value, self.min), self.max)
        step = round(self.min + round((value - self.min) / self.step) * self.step, 12)
        return (step if abs(step - value) < self.max - value else self.max) + 0  # never -0.0

    def _should_send_property(self, key: str, value: Any) -> bool:
        # The page turns 0.95 into 0.9500000000000002. To correct it would start an endless echo.
        sent = self._property_lock.get(key) if key == "value" else None
        if sent is not None and math.isclose(sent, value, abs_tol=1e-12):
            return False
        return super()._should_send_property(key, value)


class _IntSlider(_Stepped, widgets.IntSlider):
    pass


class _FloatSlider(_Stepped, widgets.FloatSlider):
    pass


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> widgets.Widget:
    """Make a slider for an `Explorer`. Its values are ints if all four numbers are.

    Parameters
    ----------
    label
        Text beside the slider.
    low, high, value, step
        Its range, first value and step. Any other value goes to the nearest step.

    Examples
    --------
    >>> mnc.explore.slider("mean degree", 0, 4, 0.5, step=0.05).value
    0.5
    """
    whole = all(isinstance(number, int) for number in (low, high, value, step))
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return (_IntSlider if whole else _FloatSlider)(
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


def shown_value(control: widgets.Widget) -> str:
    """Return a control's value as the page writes it."""
    if control.has_trait("options") and isinstance(control.index, int):
        return _pairs(control)[control.index][0]  # Its `label` is empty until it is first moved.
    return str(control.value)


def _pairs(control: widgets.Widget) -> list[tuple[str, Any]]:
    options = control.options
    options = options.items() if isinstance(options, Mapping) else options
    return [(str(o[0]), o[1]) if isinstance(o, tuple) else (str(o), o) for o in options]


def steps(control: widgets.Widget) -> tuple[Any, list[str], list[Any]]:
    """Return whether a control is a slider, menu or toggle, and its values' texts, and those."""
    if control.has_trait("options"):
        texts, values = map(list, zip(*_pairs(control), strict=True))
        return "slider" if control.has_trait("readout") else "menu", texts, values
    if control.has_trait("max"):
        count = math.ceil(round((control.max - control.min) / control.step, 9))
        values = [round(control.min + i * control.step, 12) + 0 for i in range(count)]
        values.append(control.max)
        return "slider", [f"{value:{control.readout_format}}" for value in values], values
    if isinstance(control.value, bool):
        return "toggle", ["off", "on"], [False, True]
    raise InputError("Only sliders, menus and toggles can be recorded. Use mnc.explore's.")


def typed_value(control: widgets.Widget, text: str) -> Any:
    """Return the value nearest to what was typed beside a slider."""
    text = text.strip()
    number = _number(text)
    if control.has_trait("options"):
        pairs = _pairs(control)
        named = [value for label, value in pairs if label.casefold() == text.casefold()]
        if named:
            return named[0]
        steps = {_number(label, _number(str(value))): value for label, value in pairs}
        if all(_number(label) is None for label, _value in pairs):  # A slider through names.
            steps = {}
        if number is not None and (known := [step for step in steps if step is not None]):
            wanted = min(max(number, min(known)), max(known))
            return steps[min(known, key=lambda step: 0 if step == wanted else abs(step - wanted))]
    elif number is not None:
        number = min(max(number, control.min), control.max)
        return round(number) if isinstance(control.value, int) else number
    raise InputError(
        f"“{text}” is no value of {control.description}, which stays at {shown_value(control)}."
    )


def _number(text: str, otherwise: float | None = None) -> float | None:
    """Read 1,000 as a thousand and 0,5 as a half."""
    text = text.replace("−", "-").replace("∞", "inf").rstrip("% ")
    thousands = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    with contextlib.suppress(ValueError):
        if not math.isnan(number := float(text.replace(",", "" if thousands else "."))):
            return number
    return otherwise


def check_value(name: str, control: widgets.Widget, value: Any) -> None:
    """Refuse a value that the control cannot take. A slider alone would clamp it in silence."""
    if control.has_trait("options"):
        allowed = [option for _label, option in _pairs(control)]
        fits, wanted = value in allowed, f"one of {', '.join(map(repr, allowed[:12]))}"
        wanted += ", …" * (len(allowed) > 12)
    elif control.has_trait("max"):
        fits = isinstance(value, numbers.Real) and control.min <= value <= control.max
        wanted = f"a number from {control.min:g} to {control.max:g}"
    else:
        fits, wanted = isinstance(value, type(control.value)), f"a value like {control.value!r}"
    if not fits:
        raise InputError(f"The control {name} cannot be {value!r}. Give {wanted}.")
