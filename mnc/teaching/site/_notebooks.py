"""Lessons and problems as pages, from the outputs that they were saved with, and the gallery."""

import inspect
import re
from dataclasses import dataclass
from html import escape

import nbformat

from mnc import explore
from mnc.course.stills import EXPLORER, VIEW, is_hint
from mnc.teaching.site._live import Recordings
from mnc.teaching.site._markdown import Prose, listing
from mnc.teaching.site._pages import Page


@dataclass
class Still:
    """The picture of an explorer, and where it stands in a lesson."""

    name: str
    title: str
    description: str
    png: str
    lesson: Page
    recording: str


def render(notebook: nbformat.NotebookNode, prose: Prose, recordings: Recordings) -> list[Still]:
    """Fill in a notebook's page, and return the first picture of each of its explorers."""
    page, parts = prose.page, []
    stills: dict[str, Still] = {}
    for index, cell in enumerate(notebook.cells):
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            text = prose.html(cell.source)
            parts.append(f'<div class="solution">{text}</div>' if "solution" in tags else text)
        elif cell.cell_type == "code" and cell.source.strip():
            parts.append(listing(cell.source, "python"))
            names = re.findall(r"\bexplore\.(\w+)\(", cell.source)
            for output in cell.outputs:
                data = output.get("data", {})
                text = data.get("text/plain", "")
                if (found := EXPLORER.match(text)) and names:
                    job = recordings.of_cell(notebook.cells, index)
                    about = _in_words(f"{found[1]}. {_summary(names[-1])}", text)
                    still = Still(names[-1], found[1], about, data["image/png"], page, job.name)
                    parts.append(_explorer(still, first=still.name not in stills))
                    stills.setdefault(still.name, still)
                elif found := VIEW.match(text):
                    job = recordings.of_cell(notebook.cells, index)
                    picture = page.picture(data["image/png"], _in_words(f"{found[1]}.", text))
                    parts.append(f"<figure>{page.live(job.name, picture, kind='view')}</figure>")
                elif not is_hint(output):
                    about = _description(output, notebook.cells[index:], page)
                    parts.append(f'<div class="output wide">{_output(output, page, about)}</div>')
    page.body = "\n".join(parts)
    return list(stills.values())


def gallery(stills: list[Still]) -> Page:
    """Return the page that shows each explorer once, under its lesson."""
    page = Page("explorers.html", "Gallery")
    parts = [
        page.heading(1, "Explorers"),
        "<p>Move a slider, point at a node, or zoom in. For every setting, or a graph of your own, "
        "run the lesson.</p>",
    ]
    by_lesson: dict[str, list[Still]] = {}
    for still in stills:
        by_lesson.setdefault(still.lesson.title, []).append(still)
    for lesson, group in by_lesson.items():
        parts += [page.heading(2, escape(lesson)), '<div class="gallery">']
        for still in group:
            address = f"{still.lesson.path}#explore-{still.name}"
            picture = page.picture(still.png, still.description, link=address)
            parts.append(
                f"<figure>{page.live(still.recording, picture)}<figcaption>"
                f'<a href="{address}"><b>{escape(still.title)}</b></a><br>'
                f"{escape(_summary(still.name))} "
                f'<a href="api/mnc.explore.html#{still.name}"><code>{still.name}</code></a>'
                "</figcaption></figure>"
            )
        parts.append("</div>")
    page.body = "\n".join(parts)
    return page


def _summary(name: str) -> str:
    return (inspect.getdoc(explore.catalogue().get(name)) or "").partition("\n\n")[0]


def _in_words(opening: str, text: str) -> str:
    """Describe a still by the rows of its plain text, but for the count of the marks drawn."""
    rows = re.findall(r"\n  (?!drawn:)(.*)", text.removesuffix(">"))
    return " ".join([opening, *(f"{row}." for row in rows)])


def _explorer(still: Still, *, first: bool) -> str:
    anchor = f' id="explore-{still.name}"' * first
    fallback = (
        f"{still.lesson.picture(still.png, still.description)}<p class='credit'>"
        f"<b>{escape(still.title)}.</b> A still picture of an explorer. To move its controls, run "
        f"this lesson or <code>mnc demo {still.name}</code>.</p>"
    )
    live = still.lesson.live(still.recording, fallback)
    return f'<figure class="explorer"{anchor}>{live}</figure>'


def _description(
    output: nbformat.NotebookNode, cells: list[nbformat.NotebookNode], page: Page
) -> str:
    """Describe a picture of the first cell by that cell's `alt`, or its own words and a remark."""
    if written := cells[0].metadata.get("alt"):
        return written
    tags = cells[0].metadata.get("tags", [])
    numbers = ", ".join(t.replace("-", " ").title() for t in tags if t.startswith("figure-"))
    labels = output.get("metadata", {}).get("alt", "")
    after = "".join(cell.source for cell in cells[1:2] if cell.cell_type == "markdown")
    remark = re.match(r"\w[^$]*?[.?!](?=\s|$)", after)
    section = re.sub(r"^(\d[\w.]*[ ,–]+(and |to )?)+", "", page.headings[-1].text)
    parts = [f"{numbers or 'A picture'}, on “{section}”.", labels, remark[0] if remark else ""]
    return " ".join(re.sub("[*`]", "", " ".join(parts)).split())


def _output(output: nbformat.NotebookNode, page: Page, description: str) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return page.picture(data["image/png"], description)
    if "text/html" in data:
        return data["text/html"]
    text = output.get("text") or data.get("text/plain") or output.get("evalue", "")
    return f"<pre>{escape(text)}</pre>"
