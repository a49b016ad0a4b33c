"""Scripts that matplotlib's font lacks, on a machine whose only other font is made here."""

import io

import igraph as ig
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, get_data_path

import mnc
from mnc.core.notices import collect_notices
from mnc.plot import fonts

NAMES = ["北京", "서울", "ไทย", "Oslo"]
CITIES = ig.Graph([(0, 1), (1, 2), (2, 3)], vertex_attrs={"name": NAMES})
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def installed(monkeypatch, caplog):
    """The paths of the system's fonts, which matplotlib has not listed yet."""
    paths, manager = [], font_manager.fontManager
    own = [entry for entry in manager.ttflist if entry.fname.startswith(get_data_path())]
    monkeypatch.setattr(manager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    caches = fonts._installed, fonts._fonts_for, fonts._offer
    for cache in caches:
        cache.cache_clear()
    yield paths
    for cache in caches:
        cache.cache_clear()
    assert not caplog.get_records("call")


def make_font(folder, family, letters):
    """Write a font of medium weight in which each letter is three times as wide as it is high."""
    pen, builder = TTGlyphPen(None), FontBuilder(1000, isTTF=True)
    pen.moveTo((0, 0))
    for corner in [(0, 700), (3000, 700), (3000, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "bar"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "bar"))
    builder.setupGlyf(dict.fromkeys([".notdef", "bar"], pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "bar"], (3000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Medium", "psName": family})
    builder.setupOS2(usWeightClass=500)
    builder.setupPost()
    builder.save(path := folder / f"{family}.ttf")
    return str(path)


def test_installed_fonts_are_found_and_used(installed, tmp_path):
    installed += [make_font(tmp_path, "East", "北京서울"), make_font(tmp_path, "South", "ไทย")]
    with collect_notices() as said:
        ax = mnc.plot.graph(CITIES, size=20, color="name", title="北京")
    ax.figure.canvas.draw()
    assert not said
    for text in [*ax.texts, *ax.get_legend().get_texts(), ax.title]:
        ems = text.get_window_extent().width * 72 / ax.figure.dpi / text.get_fontsize()
        assert text.get_text() == "Oslo" or ems == pytest.approx(3 * len(text.get_text()), rel=0.1)


@pytest.mark.parametrize("form", ["png", "pdf", "svg"])
def test_without_a_font_there_is_one_notice_and_no_warning(form):
    with collect_notices() as said:
        for ax in mnc.plot.panels(2):
            mnc.plot.graph(CITIES, color="name", title="北京", ax=ax)
        ax.figure.savefig(io.BytesIO(), format=form)
    assert said == [fonts.NO_FONT]


def test_other_pictures_gain_too():
    with collect_notices() as said:
        mnc.plot.dendrogram(mnc.communities.hierarchy(CITIES, "girvan_newman")).figure.canvas.draw()
        mnc.plot.cover(CITIES, [set(NAMES)]).figure.canvas.draw()
    assert said == [fonts.NO_FONT] * 2


def test_an_explorer_draws_its_still_picture_without_a_warning():
    explorer = mnc.explore.centralities(CITIES)
    assert explorer.error is None
    assert explorer.png.startswith(b"\x89PNG")


def test_the_names_of_bars_get_their_font(installed, tmp_path):
    installed.append(make_font(tmp_path, "East", "北京서울"))
    (ax,) = mnc.plot.panels(1)
    ax.barh(NAMES[:2], [22, 9])
    mnc.plot.fit_fonts(ax)
    ax.figure.canvas.draw()
    assert ["East" in name.get_fontfamily() for name in ax.get_yticklabels()] == [True, True]
