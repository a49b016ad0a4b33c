"""A slider's frame against the quickest PNG of the same picture: kernel time and bytes.

Both include the explorer's `update`, and neither its `compute`. The PNG is given every advantage:
only the data are drawn, over a kept background, and compressed at the fastest level.
"""

import statistics
import sys
import time
import zlib

import matplotlib as mpl
import numpy as np

import mnc
from mnc.explore.kit.frames import pack
from mnc.explore.kit.scene import data_artists
from mnc.plot.style import STYLE


def results(explorer):
    """Return the results at up to twelve neighbouring steps of the first slider."""
    slider = next((c for c in explorer.controls.values() if c.has_trait("readout")), None)
    if slider is None or explorer.slow:
        return []
    if slider.has_trait("options"):
        trait, values = "index", range(len(slider.options))
    else:
        trait, values = "value", np.arange(slider.min, slider.max + 1e-9, slider.step).tolist()
    found, first = [], max(len(values) // 2 - 6, 0)
    for value in values[first : first + 12]:
        setattr(slider, trait, value)
        found.append(explorer.result)
    return found


def frames(canvas, results):
    last = canvas.frame(results[-1])
    for result in results:
        start = time.process_time()
        frame = canvas.frame(result)
        size = len(pack([frame], last.needs))
        yield time.process_time() - start, size
        last = frame


def pngs(canvas, results):
    figure, agg = canvas.figure, canvas.figure.canvas
    for artist in (artist for ax in figure.axes for artist in data_artists(ax)):
        artist.set_animated(True)
    agg.draw()
    background = agg.copy_from_bbox(figure.bbox)
    for result in results:
        start = time.process_time()
        with mpl.rc_context(STYLE):
            canvas._update(result)
            agg.restore_region(background)
            for artist in (artist for ax in figure.axes for artist in data_artists(ax)):
                figure.draw_artist(artist)
        size = len(zlib.compress(agg.buffer_rgba(), 1))
        yield time.process_time() - start, size


def line(name, numbers):
    ours, our_bytes, theirs, their_bytes = numbers
    print(
        f"| {name} | {1000 * ours:.1f} ms | {our_bytes / 1000:.1f} kB "
        f"| {1000 * theirs:.1f} ms | {their_bytes / 1000:.1f} kB |",
        flush=True,
    )


print("| Explorer | Frame | Bytes | PNG | Bytes |")
rows = []
for name in sys.argv[1:] or mnc.explore.catalogue():
    explorer = mnc.explore.catalogue()[name]()
    if steps := results(explorer):
        both = [np.median(list(way(explorer._canvas, steps)), axis=0) for way in (frames, pngs)]
        rows.append(np.concatenate(both))
        line(name, rows[-1])
medians = [statistics.median(column) for column in zip(*rows, strict=True)]
line(f"median of {len(rows)}", medians)
for what, column, target in [("time", 0, 0.5), ("bytes", 1, 0.1)]:
    share = medians[column] / medians[column + 2]
    verdict = "met" if share <= target else "MISSED"
    print(f"| share of the PNG's {what} | {share:.3f} | {target}, {verdict} |")
