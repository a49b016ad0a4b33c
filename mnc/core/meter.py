"""The one line that tells of long work, in a notebook's cell or in a terminal.

Work only counts its steps. A thread looks at the counts a few times a second and draws them, so
quick work sends nothing, and slow work cannot flood the page.
"""

import contextvars
import html
import multiprocessing
import shutil
import sys
import threading
import time
import uuid
from collections.abc import Iterable, Iterator
from typing import Any, Self

from mnc.core.settings import enabled

DELAY_SECONDS = 2.0
REDRAW_SECONDS = 0.25
# Marks the line among a cell's outputs, so that saving can leave it out.
METADATA = {"mnc": {"progress": True}}


def notebook_shell() -> Any:
    """Return IPython's shell if this is a notebook's kernel, else None."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") else None


class Task:
    """Work that is on show while it is looped over, or for the length of a ``with`` block."""

    def __init__(
        self, label: str, steps: Iterable[Any] = (), total: int | None = None, at_once: bool = False
    ) -> None:
        self.label, self.steps, self.total, self.at_once = label, steps, total, at_once
        self.done, self.started = 0, 0.0

    def __iter__(self) -> Iterator[Any]:
        with self:
            for step in self.steps:
                yield step
                self.done += 1

    def __enter__(self) -> Self:
        self.started = time.monotonic()
        _meter.begin(self)
        return self

    def __exit__(self, *_error: object) -> None:
        _meter.end(self)

    def update(self, steps: int = 1) -> None:
        """Count steps as done."""
        self.done += steps

    def is_due(self) -> bool:
        """Whether it has lasted long enough to be shown."""
        return self.at_once or time.monotonic() - self.started >= DELAY_SECONDS

    def __str__(self) -> str:
        if not self.total:
            return f"{self.label}: step {self.done + 1:,}" if self.done else self.label
        share = min(self.done / self.total, 1)
        text = f"{self.label}: {int(100 * share)}%"
        if 0 < share < 1:
            left = (time.monotonic() - self.started) * (1 - share) / share
            text += (
                f", about {left / 60:.0f} min left" if left > 90 else f", {left + 0.5:.0f} s left"
            )
        return text


class _Terminal:
    def __init__(self) -> None:
        self._width = 0

    def draw(self, text: str, share: float | None) -> None:
        if share is not None:
            text = f"[{'#' * int(20 * share):<20}] {text}"
        text = text[: shutil.get_terminal_size().columns - 1]  # A wrapped line cannot be erased.
        print(f"\r{text:<{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)


class _Cell:
    """One output that all of a cell's work shares: Jupyter can empty an output, not remove it."""

    def __init__(self, publisher: Any) -> None:
        self._publisher, self.request = publisher, publisher.parent_header["msg_id"]
        self._context = contextvars.copy_context()  # It tells the kernel which cell is meant.
        self.output: str | None = None

    def draw(self, text: str, share: float | None) -> None:
        if not text and self.output is None:
            return
        value = "" if share is None else f' value="{share:.3f}"'
        words = f'<span class="mathjax_ignore">{html.escape(text)}</span>'
        page = f'<div class="mnc-progress"><progress{value}></progress> {words}</div>'
        update, self.output = self.output is not None, self.output or uuid.uuid4().hex
        self._context.run(
            self._publisher.publish,
            {"text/plain": text, "text/html": page} if text else {},
            METADATA,
            transient={"display_id": self.output},
            update=update,
        )
        sys.stdout.flush()  # Waits until it is sent, which the work could otherwise hold up.


class _Meter:
    def __init__(self) -> None:
        self._tasks: list[Task] = []  # outermost first
        self._screen: _Cell | _Terminal = _Terminal()
        self._shown = ""
        self._lock = threading.RLock()
        self._thread: threading.Thread | None = None
        self._shell: Any = None
        self._last_error: object = None

    def begin(self, task: Task) -> None:
        # A worker's steps are counted by the process that waits for it.
        if enabled("MNC_QUIET") or multiprocessing.parent_process():
            return
        shell = notebook_shell()
        if not (_runs_a_cell(shell) if shell else sys.stderr and sys.stderr.isatty()):
            return
        with self._lock:
            self._drop_failed()
            if shell and not self._tasks:
                self._move_to_cell(shell)
            self._tasks.append(task)
            if task.at_once:
                self._draw()
            if self._thread is None:
                self._thread = threading.Thread(target=self._watch, name="mnc meter", daemon=True)
                self._thread.start()

    def end(self, task: Task) -> None:
        if task in self._tasks:
            with self._lock:
                self._tasks = [other for other in self._tasks if other is not task]
                if not self._tasks:
                    self._draw()

    def _end_all(self, _result: object = None) -> None:
        with self._lock:
            self._tasks = []
            self._draw()

    def _drop_failed(self) -> None:
        """End the loops that a prompt's last traceback keeps alive."""
        error = id(getattr(sys, "last_value", None))
        if error != self._last_error:
            self._last_error = error
            self._end_all()

    def _move_to_cell(self, shell: Any) -> None:
        if self._shell is not shell:
            self._shell = shell
            shell.events.register("post_run_cell", self._end_all)
        publisher = shell.display_pub
        if getattr(self._screen, "request", None) != publisher.parent_header["msg_id"]:
            self._screen = _Cell(publisher)
        publisher.unregister_hook(self._note_clearing)  # Each thread has hooks of its own.
        publisher.register_hook(self._note_clearing)

    def _note_clearing(self, message: dict[str, Any]) -> dict[str, Any]:
        """Start a new output after clear_output, or JupyterLab updates what took its place."""
        if message["msg_type"] == "clear_output" and isinstance(self._screen, _Cell):
            with self._lock:
                self._screen.output, self._shown = None, ""
        return message

    def _watch(self) -> None:
        while True:
            time.sleep(REDRAW_SECONDS)
            with self._lock:
                self._drop_failed()
                self._draw()
                if not self._tasks:
                    self._thread = None
                    return

    def _draw(self) -> None:
        """Show the outermost work, and beside it the innermost that is slow by itself."""
        due = [task for task in self._tasks if task.is_due()]
        text = " · ".join(map(str, due if len(due) <= 2 else [due[0], due[-1]]))
        if text != self._shown:
            shares = (min(task.done / task.total, 1) for task in due if task.total)
            self._shown = self._shown or text  # If interrupted here, it is still erased later.
            self._screen.draw(text, next(shares, None))
            self._shown = text


def _runs_a_cell(shell: Any) -> bool:
    """Whether output has a cell to go to. That of a widget's callback, or of %%capture, has not."""
    return getattr(shell.display_pub, "parent_header", {}).get("msg_type") == "execute_request"


_meter = _Meter()
