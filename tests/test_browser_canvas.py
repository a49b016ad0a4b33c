"""The canvas in a plain page with no kernel: against matplotlib's picture, and under the hand."""

import base64
import io
import itertools

import matplotlib as mpl
import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import mnc
from mnc.explore.kit import bundle
from mnc.explore.kit.canvas import Canvas
from mnc.explore.kit.frames import pack
from mnc.plot.artists.graph import GraphDrawing
from mnc.plot.artists.pointing import describe
from mnc.plot.style import STYLE
from tests.conftest import come_to_rest, expect, until

pytestmark = pytest.mark.browser

SHOW = """async ([packet, names]) => {
    const parts = mnc.parts();
    const [key] = await parts.add(packet);
    window.picture ??= mnc.mount(document.querySelector("main"), {names, title: "Test"});
    picture.show(parts.get(key));
}"""
# The browser sets text in its own font, so the room that text takes is compared more loosely.
TEXT = """() => picture.viewport.frame.layers.flatMap(layer => layer.strokes)
    .filter(stroke => stroke.kind === "text")
    .map(({xy, length, runs, angle}) => [...xy, length, runs[0]?.[3] ?? 0, angle ?? 0])"""


def show(page, frame, *, names=True, width="960px"):
    page.goto("about:blank")
    page.set_content(
        f'<meta name="viewport" content="width=device-width"><style>{bundle.style()}</style>'
        f'<body style="margin:0;height:3000px"><main style="width:{width}"></main>'
        f"<script>{bundle.script(name='mnc')}</script>"
    )
    page.evaluate(SHOW, [base64.b64encode(pack([frame])).decode(), names])


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=float)


def shown(page):
    page.evaluate("() => new Promise(requestAnimationFrame)")
    return pixels(base64.b64decode(page.evaluate("picture.canvas.toDataURL()").partition(",")[2]))


def reference(figure, fineness):
    file = io.BytesIO()
    with mpl.rc_context(STYLE):
        figure.savefig(file, format="tiff", dpi=fineness * figure.dpi)
    return np.asarray(Image.open(file).convert("RGB").reduce(fineness), dtype=float)


def difference(page, canvas):
    """Return by how much, of 255, the pictures differ at worst, once both are a little blurred.

    Agg moves marks to whole pixels, and with finer pixels it lays out a legend a little
    differently. So each place is held to the nearer of its two pictures.
    """
    pictures = [shown(page), reference(canvas.figure, 1), reference(canvas.figure, 3)]
    shapes = np.array([picture.shape[:2] for picture in pictures])
    assert np.ptp(shapes, axis=0).max() <= 1
    rows, columns = shapes.min(axis=0)
    ours, theirs, finer = (picture[:rows, :columns] for picture in pictures)
    y, x = np.mgrid[:rows, :columns]
    text = np.zeros((rows, columns), dtype=bool)
    for left, base, length, size, angle in page.evaluate(TEXT):
        turned = (x - left + 1j * (base - y)) * np.exp(-1j * np.radians(angle))
        box = (np.abs(turned.real - length / 2) < length / 2 + 3) & (
            np.abs(turned.imag - 0.3 * size) < 0.8 * size
        )
        if box.any() and np.ptp(theirs[box]) > 100:
            assert np.ptp(ours[box]) > 50, f"No text at {left}, {base}"
        text |= box
    gaps = [np.where(text[..., None], 0, ours - picture) for picture in (theirs, finer)]
    return np.abs(ndimage.gaussian_filter(gaps, (0, 3, 3, 0))).min(axis=0).max()


# The two ways of smoothing edges stay below this, and one missing dot is above it.
ALIKE = 40


@pytest.mark.parametrize("name", mnc.explore.catalogue())
def test_the_canvas_shows_what_matplotlib_draws(page, name):
    explorer = mnc.explore.catalogue()[name]()
    sliders = [c for c in explorer.controls.values() if c.has_trait("max")]
    if sliders and not explorer.slow:  # A later frame reuses layers, which could be out of date.
        sliders[0].value = (sliders[0].value + sliders[0].max) // 2 or sliders[0].max
    show(page, explorer.frame, names=False)
    assert difference(page, explorer._canvas) < ALIKE


def test_unusual_artists_are_shown_and_one_missing_dot_is_noticed(page):
    def setup(figure):
        ax = figure.add_subplot(121)
        ax.bar([0, 1], [1, 2], hatch="//")
        ax.contourf(np.eye(4), alpha=0.4)
        ax.quiver([2], [2], [1], [1])
        ax.annotate(r"$\sqrt{x}$", (2, 1), (1, 2.5), arrowprops={"arrowstyle": "->"})
        ax.fill([2, 3, 3], [0, 0, 1], "red")
        figure.add_subplot(122, polar=True).plot([0, 1, 3], [1, 2, 3])
        return ax.plot([0.5], [2.5], "o")[0].set_visible

    canvas = Canvas(setup, 4)
    show(page, canvas.frame(True))
    assert difference(page, canvas) < ALIKE
    canvas.frame(False)
    assert difference(page, canvas) > ALIKE


def ring(figure, n=120):
    """A ring of named nodes, and beside it bars for two of them and a curve."""
    left, right = figure.subplots(1, 2)
    turn, nodes = np.linspace(0, 2 * np.pi, n, endpoint=False), np.arange(n)
    xy, drawing = np.c_[np.cos(turn), np.sin(turn)], GraphDrawing(left)
    drawing.frame(xy, 0.2)
    drawing.describe(
        [f"Žofie {i}" for i in nodes], {"rank": nodes / 8}, prominence=-(nodes * 7 % n)
    )
    drawing.show(xy, np.c_[nodes, (nodes + 1) % n], area=16)
    describe(right.bar([1, 2], [30, 500]), ["Žofie 0", "Žofie 1"])
    right.plot([3, 4, 5], [10, 100, 1000], label="growth")
    right.set(xlabel="day", ylabel="cases", yscale="log")
    return lambda _result: None


def at(page, name, panel=0):
    return page.evaluate("([name, panel]) => picture.locate(name, panel)", [name, panel])


def tooltip(page):
    page.evaluate("() => new Promise(requestAnimationFrame)")
    return " ".join(page.get_by_role("tooltip").inner_text().split())


def test_pointing_tells_values_and_lights_neighbours_and_twins(page):
    canvas = Canvas(lambda figure: ring(figure, 40), 4)
    show(page, canvas.frame(None), names=False)
    page.mouse.move(0, 0)
    before = shown(page)
    page.mouse.move(*at(page, "Žofie 1"))
    assert tooltip(page) == "Žofie 1 rank 0.125"
    change = np.abs(shown(page) - before).max(axis=2)
    faded = {i: change[*np.int_(at(page, f"Žofie {i}"))[::-1]] > 60 for i in (1, 2, 5, 20)}
    assert faded == {1: False, 2: False, 5: True, 20: True}
    bars = [change[:, int(at(page, f"Žofie {i}", 1)[0])].max() > 60 for i in (0, 1)]
    assert bars == [False, True]

    to_pixels = canvas.figure.axes[1].transData.transform
    for point, words in [
        ((2, 40), "Žofie 1 day 2 cases 500"),
        ((4, 100), "growth day 4 cases 100"),
    ]:
        x, y = to_pixels(point)
        page.mouse.move(x, 400 - y)
        assert tooltip(page) == words
    label = page.locator("canvas").get_attribute("aria-label")
    assert "a network of 40 nodes and 40 edges, led by Žofie 0" in label
    assert "cases against day; 2 bars; growth from 10 at 3 to 1000 at 5" in label


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda ax, cells: ax.imshow(cells), "row 1 column 2 value 0.75"),
        (lambda ax, cells: ax.imshow(cells, origin="lower"), "row 1 column 2 value 0.75"),
        (lambda ax, cells: describe(ax.imshow(cells), values={"n": range(12)}), "n 6"),
    ],
)
def test_a_heat_map_tells_the_cell_under_the_pointer(page, draw, words):
    def setup(figure):
        draw(figure.subplots(), np.arange(12).reshape(3, 4) / 8)
        return lambda _result: None

    canvas = Canvas(setup, 4)
    show(page, canvas.frame(None))
    x, y = canvas.figure.axes[0].transData.transform((2.2, 0.8))
    page.mouse.move(x, 400 - y)
    assert tooltip(page) == words


def test_more_names_come_with_zoom_and_the_wheel_alone_scrolls(page):
    show(page, Canvas(ring, 4).frame(None))
    far = page.evaluate("picture.names")
    page.mouse.move(*at(page, "Žofie 0"))
    for key in ("Tab", "+", "+", "+", "Escape"):
        page.keyboard.press(key)
    come_to_rest(page)
    near = page.evaluate("picture.names")
    assert len({name["text"] for name in near} - {name["text"] for name in far}) > 5
    for names in (far, near):
        for a, b in itertools.combinations([name["box"] for name in names], 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    page.mouse.wheel(0, 200)
    page.wait_for_function("scrollY > 100", timeout=30_000)


def test_keys_reach_select_and_move_a_node(page):
    show(page, Canvas(ring, 4).frame(None))
    page.mouse.move(0, 900)
    x, y = at(page, "Žofie 1")
    for key in ("Tab", "n", "ArrowUp", "Enter", "Space", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    assert tooltip(page).startswith("Žofie 1 ")
    assert page.evaluate("[...picture.selected]") == ["Žofie 1"]
    assert at(page, "Žofie 1") == pytest.approx([x - 12, y], abs=0.5)


def test_a_phone_stacks_panels_sharply_and_a_finger_still_scrolls(page, tmp_path):
    screen = {"viewport": {"width": 360, "height": 700}, "device_scale_factor": 3}
    with page.context.browser.new_context(**screen, has_touch=True, is_mobile=True) as context:
        phone = context.new_page()
        show(phone, Canvas(ring, 4).frame(None), width="100%")
        send = context.new_cdp_session(phone).send

        def touch(*fingers):
            """Move each finger from its first point to its second."""
            for step, share in enumerate(np.linspace(0, 1, 8)):
                now = [np.add(a, share * np.subtract(b, a)).tolist() for a, b in fingers]
                points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(now)]
                kind = "touchMove" if step else "touchStart"
                send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        assert phone.evaluate("picture.canvas.width") == 3 * 360
        assert at(phone, "Žofie 1", 1)[1] > at(phone, "Žofie 90")[1]
        node = at(phone, "Žofie 30")
        phone.touchscreen.tap(*node)
        assert tooltip(phone).startswith("Žofie 30 ")
        phone.screenshot(path=tmp_path / "phone.png")
        touch((node, (node[0], node[1] + 60)))
        dropped = pytest.approx([node[0], node[1] + 60], abs=2)
        until(phone, lambda: at(phone, "Žofie 30") == dropped, 30)
        touch(((170, 170), (150, 170)), ((210, 170), (230, 170)))
        phone.wait_for_function("Math.abs(picture.viewport.zoom(0).k - 2) <= 0.1", timeout=30_000)
        assert phone.evaluate("scrollY") == 0
        touch(((190, 220), (190, 60)))
        phone.wait_for_function("scrollY > 50", timeout=30_000)


def test_a_tap_elsewhere_takes_the_label_away(page):
    with page.context.browser.new_context(has_touch=True) as context:
        tablet = context.new_page()
        show(tablet, Canvas(ring, 4).frame(None))
        # Where a drag means something, a tap gives the canvas no focus that it could lose.
        tablet.evaluate("picture.options.gestures = ['drop']")
        tablet.touchscreen.tap(*at(tablet, "Žofie 30"))
        expect(tablet.get_by_role("tooltip")).to_contain_text("Žofie 30")
        tablet.touchscreen.tap(500, 600)
        expect(tablet.get_by_role("tooltip")).to_be_hidden()
