"""The Play button of a slider that is a time or a step."""

from typing import Any

import ipywidgets as widgets

PLAY, PAUSE = "▶ Play", "❚❚ Pause"
# A whole run takes about this long, unless its steps would be too quick or too slow to follow.
RUN_MS, STEP_MS = 7000, (50, 900)


class Player:
    """Steps through a control. The page keeps the time, so that the kernel stays free."""

    def __init__(self, control: widgets.Widget, clock: Any) -> None:
        self._control, self._clock = control, clock
        self.button = widgets.Button(
            description=PLAY, layout={"width": "6.5em", "margin": "2px 10px 2px 2px"}
        )
        self.button.add_class("mnc-play")
        self.button.on_click(lambda _button: self.pause() if clock.beat else self.play())

    def play(self) -> None:
        """Go on from here, or from the start if this is the end."""
        place, last = self._progress()
        if place >= last:
            self._go_to(0)
        self.button.description = PAUSE
        self._clock.beat = min(max(RUN_MS // max(last, 1), STEP_MS[0]), STEP_MS[1])

    def pause(self) -> None:
        """Stop at this step."""
        self.button.description, self._clock.beat = PLAY, 0

    def step(self) -> None:
        """Take one step, if it is playing."""
        place, last = self._progress()
        if self._clock.beat and place < last:
            self._go_to(place + 1)
        if place + 1 >= last:
            self.pause()

    def _progress(self) -> tuple[int, int]:
        control = self._control
        if control.has_trait("options"):
            return control.index, len(control.options) - 1
        place, last = ((v - control.min) / control.step for v in (control.value, control.max))
        return round(place), round(last)

    def _go_to(self, place: int) -> None:
        control = self._control
        if control.has_trait("options"):
            control.index = place
        else:
            control.value = min(control.min + place * control.step, control.max)
