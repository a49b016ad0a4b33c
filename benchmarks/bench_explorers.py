"""Kernel time for an explorer to open, and to redraw as each control moves through its range."""

import statistics
import sys
from functools import partial

import numpy as np
from timing import seconds

import mnc


def positions(control):
    if hasattr(control, "options"):
        values = [value for _, value in control.options]
        return values[:: max(1, len(values) // 8)]
    if hasattr(control, "min"):
        return [type(control.value)(v) for v in np.linspace(control.min, control.max, 9)]
    return [not control.value]


print("| Explorer | Opens in | Median redraw | Slowest redraw | Budget |")
for name in sys.argv[1:] or mnc.explore.catalogue():
    opening, explorer = seconds(mnc.explore.catalogue()[name], repeats=2)
    frames = []
    for control in explorer.controls.values():
        start = control.value
        for value in [*positions(control), start]:
            if value != control.value:
                frames.append(
                    1000 * seconds(partial(setattr, control, "value", value), repeats=1)[0]
                )
    median, budget = statistics.median(frames), 1000 if explorer.slow else 50
    print(
        f"| {name} | {opening:.2f} s | {median:.0f} ms | {max(frames):.0f} ms "
        f"| {budget} ms, {'met' if median <= budget else 'MISSED'} |",
        flush=True,
    )
