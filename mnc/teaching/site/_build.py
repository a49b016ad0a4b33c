"""Gathers the pages, and frames them with contents, search and styles."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import jinja2
import matplotlib as mpl
import nbformat
from pygments.formatters import HtmlFormatter

from mnc.core.settings import bundled
from mnc.course.editions import student_edition
from mnc.course.folders import refuse_originals
from mnc.explore.kit import bundle, recording
from mnc.explore.view.page import MODULE as VIEW_SCRIPT
from mnc.teaching.site import _api, _notebooks
from mnc.teaching.site._downloads import download
from mnc.teaching.site._folder import publish, survey
from mnc.teaching.site._live import Recordings
from mnc.teaching.site._markdown import Prose
from mnc.teaching.site._pages import Page, plain_text
from mnc.teaching.site._slides import slides
from mnc.teaching.site._sources import Sources

TEMPLATES = Path(__file__).parents[1] / "templates" / "site"
# It is for work on the repository, and its example is a problem's solution.
LEFT_OUT = {"contributing.md"}
FORMULA = re.compile(r"(?s)<math\b.*?</math>")


class Built(NamedTuple):
    """How many pages were written, and how many explorers on them are live or still."""

    pages: int
    live: int
    still: int


def build(
    folder: Path,
    *,
    solutions: bool = False,
    seconds: float | None = recording.SECONDS,
    install: str | None = None,
) -> Built:
    """Write the course to a folder as web pages.

    Each explorer is recorded for about so many `seconds`, beyond the settings that its prompts and
    demos name. With None, the explorers stay still pictures. The notebooks that the pages offer
    begin by installing mnc from the address `install`, if there is one.
    """
    refuse_originals(folder)
    recordings, code = Recordings(), Sources()
    pages = _pages(solutions, install, recordings, code)
    files = _assets() | _framed(pages, list(code.pages.values()))
    survey(folder, files)  # Refuses before minutes of recording.
    recorded = {} if seconds is None else recordings.files(folder, seconds)
    paths = {name: path for name, (path, _script) in recorded.items()}
    live = bundle.script(TEMPLATES / "live.js", "mncLive")
    files["live.js"] = f"const RECORDINGS = {json.dumps(paths, sort_keys=True)};\n{live}".encode()
    publish(folder, files | dict(recorded.values()))
    # The contents and the search are pages too.
    return Built(len(pages) + 2, len(recorded), len(recordings.jobs) - len(recorded))


def _pages(
    solutions: bool, install: str | None, recordings: Recordings, code: Sources
) -> list[Page]:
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
        page.notebook = download(notebook, install)
        return _notebooks.render(notebook, Prose(page, source, addresses), recordings)

    for lesson in sorted(notebooks.glob("*.ipynb")):
        found = add(lesson, Page(addresses[lesson], "Lessons"), nbformat.read(lesson, 4))
        if not lesson.name.startswith("00"):  # The tour borrows its explorer from a chapter.
            stills |= {still.name: still for still in found if still.name not in stills}
        if (problems := notebooks / "problems" / lesson.name) in addresses:
            solved = nbformat.read(problems, 4)
            add(problems, Page(addresses[problems], "Problems"), student_edition(solved))
            if solutions:
                top = solved.cells[0]
                top.source = top.source.replace("# Problems", "# Solutions", 1)
                add(problems, Page(f"solutions/{lesson.stem}.html", "Solutions"), solved)
    pages.append(_notebooks.gallery(list(stills.values())))
    for demo in sorted(notebooks.glob("demos/*.ipynb")):
        pages.append(page := slides(demo, recordings))
        page.notebook = download(nbformat.read(demo, 4), install)
    pages += _api.reference(code)
    for doc in docs:
        pages.append(page := Page(addresses[doc], "Manual"))
        page.body = Prose(page, doc, addresses).html(doc.read_text(encoding="utf-8"))
    return pages


def _framed(pages: list[Page], unlisted: list[Page]) -> dict[str, bytes]:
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
        if page.notebook:
            files[page.notebook_path] = page.notebook

    write(Page("search.html", "", "Search"), "search.html.j2", None, None)
    for page in unlisted:
        write(page, "page.html.j2", None, None)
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
            words = plain_text(FORMULA.sub(_in_words, body))
            sections.append([address, page.title, heading.text, words, page.group])
    return f"const SECTIONS = {json.dumps(sections, ensure_ascii=False)};\n".encode()


def _in_words(formula: re.Match[str]) -> str:
    """Leave out a formula that would be garbled with its characters in a row."""
    is_flat = not re.search("<m(frac|sub|sup|sqrt|root|under|over|table)", formula[0])
    return formula[0] if is_flat else " […] "


def _assets() -> dict[str, bytes]:
    colours = HtmlFormatter().get_token_style_defs(".code")
    # Brackets stretch only in a font made for formulas. This one serves a system that has none.
    fonts = Path(mpl.get_data_path()) / "fonts" / "ttf"
    return {
        "site.css": (TEMPLATES / "site.css").read_bytes()
        + "\n".join([*colours, recording.style()]).encode()
        + VIEW_SCRIPT.with_suffix(".css").read_bytes(),
        "scrolling.js": (TEMPLATES / "scrolling.js").read_bytes(),
        "search.js": (TEMPLATES / "search.js").read_bytes(),
        "fonts/DejaVuSerif.ttf": (fonts / "DejaVuSerif.ttf").read_bytes(),
        "fonts/LICENSE_DEJAVU": (fonts / "LICENSE_DEJAVU").read_bytes(),
    }
