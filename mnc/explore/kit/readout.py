"""An explorer's read-out, as HTML for the page and as the text that nbval compares."""

import numbers
from collections.abc import Callable, Mapping
from typing import Any

from mnc.core.notices import as_html


def tiles(readout: Mapping[str, Any]) -> str:
    """Return the read-out as a row of labels with their values in bold."""
    spans = [
        f"<span>{_entry(label, value, as_html, '<b>{}</b>')}</span>"
        for label, value in readout.items()
    ]
    style = "display:flex;flex-wrap:wrap;gap:0 28px;font-size:1.15em;line-height:1.7"
    return f'<div style="{style}">{"".join(spans)}</div>'


def as_lines(readout: Mapping[str, Any], varies: Mapping[str, float]) -> list[str]:
    """Return a line for each entry. One that varies between machines ends with by how much."""
    return [
        _entry(label, value, str, "{}") + (f" (±{varies[label]:g})" if label in varies else "")
        for label, value in readout.items()
    ]


def _entry(label: str, value: Any, escape: Callable[[str], str], stress: str) -> str:
    measured, *predicted = (
        escape(_text(part)) for part in (value if isinstance(value, tuple) else (value,))
    )
    beside = "".join(f" (predicted {text})" for text in predicted)
    return f"{escape(str(label))}: {stress.format(measured)}{beside}"


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return str(value)
    number = round(float(value), 13)  # What lies beyond is rounding error, such as -2e-17 for 0.
    if number != number:
        return "undefined"
    return f"{number:z,.0f}" if number.is_integer() or abs(number) >= 999.5 else f"{number:.3g}"
