"""Finds installed fonts for the scripts that matplotlib's own font lacks, such as Chinese."""

import contextlib
import dataclasses
import functools
import warnings
from collections.abc import Iterator
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from mnc.core.notices import notice

# Has a box for every character, which matplotlib draws without a warning if it is asked for.
BOXES = "Last Resort High-Efficiency"
NO_FONT = (
    "No installed font has all the letters in this picture, so some are drawn as boxes. "
    "Install one for their script, such as Noto Sans, and restart Python."
)


def fit_fonts(picture: Artist, *, quiet: bool = False) -> None:
    """Give each text of an axes or figure the fonts that it needs, or say once that there is none.

    Call it when all is written. Text that a browser will set is left alone.

    Parameters
    ----------
    picture
        A matplotlib axes or figure.
    quiet
        Leave out the notice.

    Examples
    --------
    >>> (ax,) = mnc.plot.panels(1)
    >>> _ = ax.barh(["北京", "서울"], [22, 9])
    >>> mnc.plot.fit_fonts(ax, quiet=True)
    """
    texts = [text for text in _texts(picture) if not text.get_text().isascii()]
    needs = {t: lacking for t in texts if (lacking := _lacking(t.get_text(), *t.get_fontfamily()))}
    if not needs or mpl.rcParams["svg.fonttype"] == "none":
        return
    # One choice for the whole picture, so that its names look alike.
    families, unmet = _fonts_for(frozenset().union(*needs.values()))
    if unmet and BOXES in fontManager.get_font_names():
        families = (*families, BOXES)
    elif unmet:  # Matplotlib 3.10
        codes = "|".join(str(ord(letter)) for letter in sorted(unmet))
        warnings.filterwarnings("ignore", f"Glyph ({codes}) |Matplotlib currently does not support")
    for text in needs:
        for family in families:
            _offer(family, text.get_fontweight())
        text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *families])))
    figure = picture.get_figure(root=True)
    if unmet and not quiet and not hasattr(figure, "_mnc_lacks_font"):
        vars(figure)["_mnc_lacks_font"] = True
        notice(NO_FONT)


def _texts(artist: Artist) -> Iterator[Text]:
    """Do as ``findobj(Text)``, which makes the ticks of every axis, even one that is not drawn."""
    if isinstance(artist, Text):
        yield artist
    children: list[Artist]
    if isinstance(artist, Axis):
        if artist.have_units():  # The names of categories are not on their ticks until asked for.
            artist.get_majorticklabels()
        children = [artist.label, *artist.majorTicks, *artist.minorTicks]
    else:
        children = artist.get_children()
    for child in children:
        yield from _texts(child)


@functools.lru_cache(4096)
def _lacking(text: str, *families: str) -> frozenset[str]:
    letters = frozenset(filter(str.isprintable, text))
    for family in families:
        path = fontManager.findfont(font_manager.FontProperties(family=[family]))
        letters = _not_in(font_manager.get_font(path), letters)
    return letters


def _not_in(font: FT2Font, letters: frozenset[str]) -> frozenset[str]:
    return frozenset(letter for letter in letters if not font.get_char_index(ord(letter)))


@functools.lru_cache(256)
def _fonts_for(letters: frozenset[str]) -> tuple[tuple[str, ...], frozenset[str]]:
    """Return a few families that have these letters between them, and the letters in none."""
    gaps = {}
    for entry in _installed():
        with contextlib.suppress(OSError, RuntimeError):  # Removed since matplotlib listed it.
            gaps[entry.name] = _not_in(FT2Font(entry.fname), letters)
            if not gaps[entry.name]:
                break
    families = []
    while gaps:
        best = min(gaps, key=lambda family: len(gaps[family] & letters))
        if letters <= gaps[best]:
            break
        families.append(best)
        letters &= gaps[best]
    return tuple(families), letters


@functools.cache
def _installed() -> list[FontEntry]:
    """Return one face of each font file's first family, plain sans-serif ones first."""
    # Matplotlib lists the fonts once, and would never see one that was installed later.
    for path in sorted(
        set(font_manager.findSystemFonts()) - {e.fname for e in fontManager.ttflist}
    ):
        with contextlib.suppress(OSError, RuntimeError):  # Such as a font of coloured bitmaps.
            fontManager.addfont(path)
    by_file = {entry.fname: entry for entry in reversed(fontManager.ttflist)}
    by_family: dict[str, FontEntry] = {}
    for entry in sorted(by_file.values(), key=_oddness):
        if "lastresort" not in entry.name.lower().replace(" ", ""):
            by_family.setdefault(entry.name, entry)
    return list(by_family.values())


def _oddness(entry: FontEntry) -> tuple[Any, ...]:
    plain = entry.style == "normal" and entry.weight in (400, "normal")
    return not plain, "Sans" not in entry.name, len(entry.name), entry.name, entry.fname


@functools.cache
def _offer(family: str, weight: Any) -> None:
    """List a family in a weight that it lacks, or matplotlib would log a complaint."""
    faces = sorted((entry for entry in fontManager.ttflist if entry.name == family), key=_oddness)
    number = font_manager.weight_dict.get(weight, weight)
    if all(face.weight != number for face in faces):
        fontManager.ttflist.append(dataclasses.replace(faces[0], weight=number))
