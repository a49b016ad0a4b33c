"""Runs igraph's parsers of GML and Pajek, and puts their errors and values right."""

import html
import re
import tempfile
import warnings
from collections.abc import Callable
from typing import Any

import igraph as ig

from mnc.io._table import Origin


def parse(origin: Origin, read: Callable[[Any], ig.Graph], text: str, above: int = 0) -> ig.Graph:
    """Run a parser, which takes only real files. `above` lines of the file precede the text."""
    with tempfile.TemporaryFile() as file, warnings.catch_warnings(action="ignore"):
        file.write(text.encode())
        file.seek(0)
        try:
            return read(file)
        except (ig.InternalError, ValueError, OverflowError) as error:
            cause = re.sub(r"^Error at \S+ | -- .*$", "", str(error)).rstrip(".")
    line = re.search(r",? (?:on )?line (\d+)", cause)
    raise origin.error(
        above + (int(line[1]) if line else 1),
        f"{cause.replace(line[0], '') if line else cause}. Correct it, or export the file again.",
    )


def restored(values: list[Any]) -> list[Any]:
    """Undo igraph's floats for whole numbers, its NaN or "" for gaps, and its raw entities."""
    if all(isinstance(value, str) for value in values):
        return [unescaped(value) or None for value in values]
    if not all(isinstance(value, float) for value in values):
        return values
    whole = all(value != value or value.is_integer() for value in values)
    return [None if value != value else int(value) if whole else value for value in values]


def unescaped(text: str) -> str:
    """Replace entities such as ``&#233;``."""
    # html.unescape alone would also take the "&not" out of "R&notes".
    return re.sub(r"&#?\w+;", lambda found: html.unescape(found[0]), text) if "&" in text else text
