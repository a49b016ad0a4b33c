"""Numbers, names and comparisons as the page words them."""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

Standing: TypeAlias = Literal["above", "below", "close", "unclear"]
MAX_NAME = 80
JOINERS = "\u200c\u200d"  # Not printable alone, but part of Persian words and of emoji.


def amount(value: float) -> str:
    """Write a count in full, and anything else to three significant digits."""
    if math.isnan(value):
        return "–"
    if value and not 1e-6 <= abs(value) < 1e15:
        return f"{value:.3g}".replace("-", "−")
    decimals = 0
    if not float(value).is_integer():
        decimals = max(0, 2 - math.floor(math.log10(abs(float(f"{value:.3g}")))))
    return f"{value:z,.{decimals}f}".replace("-", "−")


def about(value: float) -> str:
    """Write a sampled value, to two significant digits."""
    return f"about {float(f'{value:.2g}'):,.10g}"


def score(value: float) -> str:
    """Write a coefficient whose scale is 1."""
    return "–" if math.isnan(value) else f"{value:z.3f}".replace("-", "−")


def fraction(value: float) -> str:
    """Write a value from 0 to 1 like a score, but never as 0 if it is only small."""
    return amount(float(f"{value:.2g}")).rstrip("0") if 1e-6 <= value < 0.01 else score(value)


def percent(share: float) -> str:
    """Write a share, which rounds to 0% or 100% only if it is exactly that."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.{1 if 0 < share < 0.1 or 0.99 < share < 1 else 0}%}"


def copies(count: int) -> str:
    """Name the rewired copies."""
    return "1 rewired copy" if count == 1 else f"{count} rewired copies"


def listed(items: Sequence[str]) -> str:
    """Join items as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def printable(text: str) -> str:
    """Spell out control characters, which XML forbids or which reorder the text around them."""
    return "".join(
        c if c.isprintable() or c in JOINERS + "\xa0\u3000" else ascii(c)[1:-1] for c in text
    )


def shortened(name: Any, length: int = MAX_NAME) -> str:
    """Drop the middle of a long name: addresses and codes often differ only at the end."""
    text = printable(str(name))
    return text if len(text) <= length else f"{text[: length // 2]}…{text[1 - length // 2 :]}"


def standing(real: float, nulls: Any, *, margin: float) -> Standing:
    """Place a value among those of random graphs.

    Within `margin` of their mean it is close, so that a trifle on a large graph is no finding.
    Further off, it is unclear unless it lies outside their range and three standard deviations.
    """
    values = np.asarray(nulls, dtype=float)
    gap = real - values.mean()
    if abs(gap) <= margin:
        return "close"
    if values.min() <= real <= values.max() or not abs(gap) > 3 * values.std():
        return "unclear"
    return "above" if gap > 0 else "below"
