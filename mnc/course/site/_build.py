"""Gathers the pages, and frames them with contents, search and styles."""

import json
import re
from pathlib import Path

import jinja2
import matplotlib as mpl
import nbformat
from pygments.formatters import HtmlFormatter

from mnc.core.settings import bundled
from mnc.course._files import refuse_originals
from mnc.course.editions import student_edition
from mnc.course.site import _api, _notebooks
from mnc.course.site._folder import publish
from mnc.course.site._markdown import Prose
from mnc.course.site._pages import Page, plain_text

TEMPLATES = Path(__file__).parents[1] / "templates" / "site"
# It is for work on the repository, and its example is a problem's solution.
LEFT_OUT = {"contributing.md"}


def build(folder: Path, *, solutions: bool = False) -> int:
    """Write the course to a folder as web pages, and return how many there are."""
    refuse_originals(folder)
    pages = _pages(solutions)
    publish(folder, _assets() | _framed(pages))
    return len(pages) + 2  # with the contents and the search


def _pages(solutions: bool) -> list[Page]:
    """Return the pages in reading order: each lesson, its problems, and at last the reference."""
    notebooks = bundled("notebooks")
    docs = sorted(doc for doc in bundled("docs").glob("*.md") if doc.name not in LEFT_OUT)
    sources = [*notebooks.glob("*.ipynb"), *notebooks.glob("problems/*.ipynb"), *docs]
    addresses = {
        source: source.relative_to(source.parents[1] if source in docs else notebooks)
        .with_suffix(".html")
        .as_posix()
        for source in sources
    }
    pages: list[Page] = []
    stills: dict[str, _notebooks.Still] = {}

    def add(source: Path, page: Page, notebook: nbformat.NotebookNode) -> list[_notebooks.Still]:
        pages.append(page)
        return _notebooks.render(notebook, Prose(page, source, addresses))

    for lesson in sorted(notebooks.glob("*.ipynb")):
        found = add(lesson, Page(addresses[lesson], "Lessons"), nbformat.read(lesson, 4))
        if not lesson.name.startswith("00"):  # The tour borrows its explorer from a chapter.
            stills |= {still.name: still for still in found if still.name not in stills}
        if (problems := notebooks / "problems" / lesson.name) in addresses:
            solved = nbformat.read(problems, 4)
            add(problems, Page(addresses[problems], "Problems"), student_edition(solved))
            if solutions:
                add(problems, Page(f"solutions/{lesson.stem}.html", "Solutions"), _headed(solved))
    pages += [_notebooks.gallery(list(stills.values())), *_api.reference()]
    for doc in docs:
        pages.append(page := Page(addresses[doc], "Manual"))
        page.body = Prose(page, doc, addresses).html(doc.read_text(encoding="utf-8"))
    return pages


def _headed(solved: nbformat.NotebookNode) -> nbformat.NotebookNode:
    solved.cells[0].source = solved.cells[0].source.replace("# Problems", "# Solutions", 1)
    return solved


def _framed(pages: list[Page]) -> dict[str, bytes]:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True, undefined=jinja2.StrictUndefined
    )
    groups: dict[str, list[Page]] = {}
    for page in pages:
        groups.setdefault(page.group, []).append(page)
    contents = Page("index.html", "", "Contents")
    order = [None, contents, *pages, None]
    files = {"search-index.js": _search_index(pages)}

    def write(page: Page, template: str, previous: Page | None, following: Page | None) -> None:
        around = {"groups": groups, "previous": previous, "following": following}
        files[page.path] = templates.get_template(template).render(page=page, **around).encode()
        files.update(page.pictures)

    write(Page("search.html", "", "Search"), "search.html.j2", None, None)
    for index, page in enumerate([contents, *pages], 1):
        template = "contents.html.j2" if page is contents else "page.html.j2"
        write(page, template, order[index - 1], order[index + 1])
    return files


def _search_index(pages: list[Page]) -> bytes:
    """List every section's words. It is a script, since a page in a folder may not fetch data."""
    sections = []
    for page in pages:
        bodies = re.split(r'(?s)<h\d id="[^"]*">.*?</h\d>', page.body)[1:]
        for heading, body in zip(page.headings, bodies, strict=True):
            address = f"{page.path}#{heading.anchor}"
            sections.append([address, page.title, heading.text, plain_text(body)])
    return f"const SECTIONS = {json.dumps(sections, ensure_ascii=False)};\n".encode()


def _assets() -> dict[str, bytes]:
    colours = HtmlFormatter().get_token_style_defs(".code")
    # Brackets stretch only in a font made for formulas. This one serves a system that has none.
    fonts = Path(mpl.get_data_path()) / "fonts" / "ttf"
    return {
        "site.css": (TEMPLATES / "site.css").read_bytes() + "\n".join(colours).encode(),
        "search.js": (TEMPLATES / "search.js").read_bytes(),
        "fonts/DejaVuSerif.ttf": (fonts / "DejaVuSerif.ttf").read_bytes(),
        "fonts/LICENSE_DEJAVU": (fonts / "LICENSE_DEJAVU").read_bytes(),
    }
