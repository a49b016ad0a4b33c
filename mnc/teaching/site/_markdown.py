"""Markdown as Jupyter reads it, with formulas as MathML, which a browser sets by itself."""

import os
import re
from collections.abc import Mapping
from html import unescape
from pathlib import Path
from typing import Any

import mistune
import pygments
from nbconvert.filters.markdown_mistune import MarkdownWithMath
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from mnc.teaching.site._formulas import formula
from mnc.teaching.site._pages import Page

HIGHLIGHTED = {"python", "pycon", "toml", "bash", "sh", "json", "yaml"}


def listing(code: str, language: str | None) -> str:
    """Return a block of code, in colour."""
    lexer = get_lexer_by_name(language if language in HIGHLIGHTED else "text")
    return pygments.highlight(code, lexer, HtmlFormatter(cssclass="code"))


class Prose(mistune.HTMLRenderer):
    """Renders the Markdown of one source file on to its page.

    Parameters
    ----------
    addresses
        The page of each source file. A link to any other local file becomes plain text.
    """

    def __init__(self, page: Page, source: Path, addresses: Mapping[Path, str]) -> None:
        super().__init__(escape=False)
        self.page, self.source, self.addresses = page, source, addresses
        self._parser = MarkdownWithMath(renderer=self)

    def html(self, markdown: str) -> str:
        """Render a cell or a file."""
        rendered = self._parser.render(markdown)
        return rendered.replace("<table>", '<div class="wide"><table>').replace(
            "</table>", "</table></div>"
        )

    def heading(self, text: str, level: int, **_attributes: Any) -> str:
        return self.page.heading(level, text)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if re.match(r"\w+:|#", url):
            return super().link(text, url, title)
        file, mark, anchor = url.partition("#")
        target = self.addresses.get(Path(os.path.normpath(self.source.parent / file)))
        return super().link(text, self.page.href(target) + mark + anchor, title) if target else text

    def image(self, text: str, url: str, title: str | None = None) -> str:
        file = self.source.parent / url
        is_at_hand = file.suffix == ".png" and file.is_file()
        return self.page.picture(file.read_bytes(), unescape(text)) if is_at_hand else text

    def block_code(self, code: str, info: str | None = None) -> str:
        return listing(code, info)

    def block_html(self, html: str) -> str:
        # Jupyter sets formulas inside HTML too, as in a folded answer.
        def typeset(found: re.Match[str]) -> str:
            return formula(unescape(found[2]), block=len(found[1]) == 2) if found[1] else found[0]

        return re.sub(r"(?s)<code>.*?</code>|(\$\$?)(.+?)\1", typeset, html) + "\n"

    def inline_math(self, body: str) -> str:
        return formula(body)

    def block_math(self, body: str) -> str:
        return formula(body, block=True)

    def latex_environment(self, name: str, body: str) -> str:
        return formula(rf"\begin{{{name}}}{body}\end{{{name}}}", block=True)
