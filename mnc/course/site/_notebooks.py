"""Lessons and problems as pages, from the outputs that they were saved with, and the gallery."""

import inspect
import re
from dataclasses import dataclass
from html import escape

import nbformat

from mnc import explore
from mnc.course.site._markdown import Prose, listing
from mnc.course.site._pages import Page

EXPLORER = re.compile(r"<Explorer: (.*)\. Run this cell", re.DOTALL)


@dataclass
class Still:
    """The picture of an explorer, and where it stands in a lesson."""

    name: str
    title: str
    png: str
    lesson: Page


def render(notebook: nbformat.NotebookNode, prose: Prose) -> list[Still]:
    """Fill in a notebook's page, and return the first picture of each of its explorers."""
    page, parts = prose.page, []
    stills: dict[str, Still] = {}
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            text = prose.html(cell.source)
            parts.append(f'<div class="solution">{text}</div>' if "solution" in tags else text)
        elif cell.cell_type == "code" and cell.source.strip():
            parts.append(listing(cell.source, "python"))
            numbered = [t.replace("-", " ").title() for t in tags if t.startswith("figure-")]
            about = ", ".join(numbered) or f"A picture for “{page.headings[-1].text}”"
            names = re.findall(r"\bexplore\.(\w+)\(", cell.source)
            for output in cell.outputs:
                found = EXPLORER.match(output.get("data", {}).get("text/plain", ""))
                if found and names:
                    still = Still(names[-1], found[1], output.data["image/png"], page)
                    parts.append(_explorer(still, first=still.name not in stills))
                    stills.setdefault(still.name, still)
                else:
                    parts.append(f'<div class="output wide">{_output(output, page, about)}</div>')
    page.body = "\n".join(parts)
    return list(stills.values())


def gallery(stills: list[Still]) -> Page:
    """Return the page that shows each explorer once, under its lesson."""
    page, catalogue = Page("explorers.html", "Gallery"), explore.catalogue()
    parts = [
        page.heading(1, "Explorers"),
        "<p>These are still pictures. To move the controls, run the lesson after "
        "<code>mnc lab</code>, or give the explorer's name to <code>mnc demo</code>.</p>",
    ]
    by_lesson: dict[str, list[Still]] = {}
    for still in stills:
        by_lesson.setdefault(still.lesson.title, []).append(still)
    for lesson, group in by_lesson.items():
        parts += [page.heading(2, escape(lesson)), '<div class="gallery">']
        for still in group:
            summary = (inspect.getdoc(catalogue.get(still.name)) or "").partition("\n\n")[0]
            address = f"{still.lesson.path}#explore-{still.name}"
            parts.append(
                f"<figure>{page.picture(still.png, still.title, link=address)}<figcaption>"
                f'<a href="{address}"><b>{escape(still.title)}</b></a><br>{escape(summary)} '
                f'<a href="api/mnc.explore.html#{still.name}"><code>{still.name}</code></a>'
                "</figcaption></figure>"
            )
        parts.append("</div>")
    page.body = "\n".join(parts)
    return page


def _explorer(still: Still, *, first: bool) -> str:
    anchor = f' id="explore-{still.name}"' * first
    return (
        f'<figure class="explorer"{anchor}>{still.lesson.picture(still.png, still.title)}'
        f"<figcaption><b>{escape(still.title)}.</b> A still picture of an explorer. To move its "
        f"controls, run this lesson or <code>mnc demo {still.name}</code>.</figcaption></figure>"
    )


def _output(output: nbformat.NotebookNode, page: Page, description: str) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return page.picture(data["image/png"], description)
    if "text/html" in data:
        return data["text/html"]
    text = output.get("text") or data.get("text/plain") or output.get("evalue", "")
    return f"<pre>{escape(text)}</pre>"
