"""The script that watches an explorer's controls, and brings its style sheet."""

from typing import Any

import anywidget
import traitlets

from mnc.explore.kit.bundle import WEB


class Watcher(anywidget.AnyWidget):
    """Reports what is typed beside a slider, keeps Play's time, and notices a silent kernel."""

    _esm = (WEB / "watcher.js").read_text(encoding="utf-8")
    _css = (WEB / "explorer.css").read_text(encoding="utf-8")
    # While this is not 0, the page asks for a step every so many milliseconds.
    beat = traitlets.Int().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.add_class("mnc-message").add_class("mnc-message-waiting")
        self.on_msg(self._answer)

    def _answer(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        if "ping" in message:
            self.send(message)
