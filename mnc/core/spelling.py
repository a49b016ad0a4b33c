"""Spells the readers' options as the user types them: in Python, or after a command."""

import ast
import contextlib
import re
import shlex
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

_command: ContextVar[str | None] = ContextVar("command", default=None)
OPTION = re.compile(
    r"(?<![\w'\"-])(directed|nodes|format|two_mode|weight|zeros|repeats|names|header|node_header"
    r"|columns|sheet|separator|decimal|comments|skip|encoding)="
    r"(True|False|\d+|'(?:[^'\\\n]|\\t)*'|\(\d+, \d+\))?"
)


@contextlib.contextmanager
def as_command(command: str) -> Iterator[None]:
    """Have the readers' messages name a command's options. The file's path follows `command`."""
    token = _command.set(command)
    try:
        yield
    finally:
        _command.reset(token)


def spelt(message: str) -> str:
    """Return a message with ``header=False`` as ``--no-header``, if a command is running."""
    if _command.get() is None:
        return message
    return OPTION.sub(lambda found: _flag(found[1], ast.literal_eval(found[2] or "None")), message)


def call(function: str, path: str | None, options: dict[str, Any]) -> str:
    """Return what to type to read a file, or data in memory, with these options."""
    if (command := _command.get()) is not None:
        flags = (_flag(name, value) for name, value in options.items())
        return " ".join([command, shlex.quote(str(path)), *flags])
    # A table in memory goes by the name of its option.
    shown = (f"{k}={k if hasattr(v, 'shape') else repr(v)}" for k, v in options.items())
    return f"mnc.{function}({', '.join(['data' if path is None else repr(path), *shown])})"


def _flag(name: str, value: Any) -> str:
    name = name.replace("_", "-")
    if value is False:
        return {"directed": "--undirected", "two-mode": "--one-mode"}.get(name, f"--no-{name}")
    if value is True or value is None:
        return f"--{name}"
    values = value if isinstance(value, list | tuple) else [value]
    return shlex.join([f"--{name}", *(str(part).replace("\t", r"\t") for part in values)])
