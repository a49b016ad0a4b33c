"""The package's source files as pages, which the API reference links into."""

import functools
import inspect
from pathlib import Path
from typing import Any

import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from mnc.teaching.site._pages import Page


class Sources:
    """Makes a page of each module that a link is asked for."""

    def __init__(self) -> None:
        self.pages: dict[str, Page] = {}

    def link(self, page: Page, member: Any) -> str:
        """Return a link from a page to the line where a function, class or property begins."""
        if isinstance(member, property):
            member = member.fget
        elif isinstance(member, functools.cached_property):
            member = member.func
        member = inspect.unwrap(member)
        module, line = member.__module__, inspect.getsourcelines(member)[1]
        if module not in self.pages:
            self.pages[module] = _page(module, Path(inspect.getfile(member)))
        address = f"{page.href(self.pages[module].path)}#line-{line}"
        return f'<p class="credit"><a href="{address}">Source</a></p>'


def _page(module: str, file: Path) -> Page:
    page = Page(f"source/{module}.html", "API")
    formatter = HtmlFormatter(cssclass="code", linespans="line")
    code = pygments.highlight(file.read_text("utf-8"), get_lexer_by_name("python"), formatter)
    page.body = page.heading(1, module) + code
    return page
