"""Joins the browser's modules into one text, since a widget or a saved page can import no files."""

import functools
import re
from pathlib import Path

WEB = Path(__file__).parent / "web"
IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+?)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
COMMENT = re.compile(r"^ *(/\*\*(?s:.*?)\*/|//.*)\n", re.MULTILINE)


@functools.cache
def script(entry: Path = WEB / "page.js", name: str | None = None) -> str:
    """Return a module and all that it imports, as one text.

    With a `name`, it is a classic script that leaves its exports in that global variable.
    Without, it is a module whose default export holds them, as anywidget wants.
    Only ``import { a } from "./b.js"`` and ``export`` before a declaration are understood.
    """
    modules: dict[Path, str] = {}

    def include(path: Path) -> str:
        if path not in modules:
            text = COMMENT.sub("", path.read_text(encoding="utf-8"))
            text = IMPORT.sub(
                lambda m: f"const {m[1]} = {include((path.parent / m[2]).resolve())};", text
            )
            exports = ", ".join(EXPORT.findall(text))
            modules[path] = f"(() => {{\n{EXPORT.sub('', text)}return {{ {exports} }};\n}})()"
        return f"module{list(modules).index(path)}"

    last = include(entry.resolve())
    body = "".join(f"const module{i} = {text};\n" for i, text in enumerate(modules.values()))
    whole = f'(() => {{\n"use strict";\n{body}return {last};\n}})();\n'
    return f"var {name} = {whole}" if name else f"export default {whole}"


def style() -> str:
    """Return the style sheet of a mounted picture."""
    return (WEB / "picture.css").read_text(encoding="utf-8")
