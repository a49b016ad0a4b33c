"""The error that mnc raises on purpose."""

import sysconfig
import traceback
from pathlib import Path


class InputError(ValueError):
    """Input that makes no sense. The message names the cause and the remedy.

    Examples
    --------
    >>> mnc.models.chung_lu([2, -1])
    Traceback (most recent call last):
    mnc.core.errors.InputError: weights must not be negative, but one is -1.
    """

    def _render_traceback_(self) -> list[str]:
        """Have IPython show the user's own lines and the message, and none of mnc's source."""
        from IPython import get_ipython

        package = str(Path(__file__).parents[1])
        libraries: list[str] = [package, *map(sysconfig.get_path, ("stdlib", "purelib"))]
        # IPython 7, which Colab has, cannot name a cell.
        name_of = getattr(get_ipython().compile, "format_code_name", lambda _file: None)
        lines = []
        for frame in traceback.extract_tb(self.__traceback__):
            if frame.line and not any(map(Path(frame.filename).is_relative_to, libraries)):
                place = name_of(frame.filename) or [frame.filename]
                lines.append(f"{' '.join(place)}, line {frame.lineno}: {frame.line}")
        message = f"\x1b[31m{type(self).__name__}\x1b[0m: {self}"
        return [*lines, message, *getattr(self, "__notes__", [])]
