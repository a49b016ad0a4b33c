"""The widget that shows frames on a canvas. web/widget.js is its other end."""

from typing import Any

import anywidget
import traitlets

from mnc.explore.kit import bundle
from mnc.explore.kit.frames import Part, pack


class Picture(anywidget.AnyWidget):
    """Sends each frame without the parts that the page has from the one before."""

    _esm = bundle.script(bundle.WEB / "widget.js")
    _css = bundle.style()
    packet = traitlets.Bytes().tag(sync=True)
    options = traitlets.Dict().tag(sync=True)
    selected: Any = traitlets.List().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.frame, self._listening, self._turn = Part(None), False, 0
        self.add_class("mnc-picture")
        self.on_msg(self._answer)

    def show(self, frame: Part) -> None:
        """Send a frame. Until a page listens it is sent whole, since it may be the first seen."""
        known, self.frame = self.frame.needs if self._listening else {}, frame
        # The first byte makes it news even if only the read-out changed, so that the view is saved.
        self._turn = (self._turn + 1) % 256
        self.packet = bytes([self._turn]) + pack([frame], known)

    def start_over(self) -> None:
        """Send the whole frame, for a view that is about to open."""
        self._listening = False
        self.show(self.frame)

    def _answer(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        if "lost" in message:
            self.start_over()
        self._listening = True
