"""A demo as a page of slides, each with an explorer and the buttons of its saved settings."""

import json
from html import escape
from pathlib import Path

import nbformat

from mnc import explore
from mnc.explore.kit.recording import setting_key
from mnc.teaching.site._live import Recordings, run
from mnc.teaching.site._pages import Page


def slides(source: Path, recordings: Recordings) -> Page:
    """Return the page of a demo's notebook. Without a recording, a slide lists its points."""
    notebook, page = nbformat.read(source, 4), Page(f"demos/{source.stem}.html", "Demos")
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    title = notebook.cells[0].source.partition("\n")[0].lstrip("# ")
    parts = [page.heading(1, escape(title))]
    names = {function: name for name, function in explore.catalogue().items()}
    for index, slide in enumerate(run(cells).slides):
        if slide.make in names:
            job = recordings.job(f"mnc.explore.{names[slide.make]}()")
        else:
            job = recordings.job(*cells[:-1], f"{cells[-1]}.slides[{index}].make()")
        job.settings += [setting.values for setting in slide.settings]
        buttons = [
            {"label": setting.label, "point": setting.point, "key": setting_key(setting.values)}
            for setting in slide.settings
        ]
        points = "".join(
            f"<li><b>{escape(each['label'])}.</b> {escape(each['point'])}</li>" for each in buttons
        )
        parts += [
            f'<section class="slide">{page.heading(2, escape(slide.title))}',
            page.live(
                job.name, f"<ul>{points}</ul>", settings=json.dumps(buttons, ensure_ascii=False)
            ),
            "</section>",
        ]
    page.body = "\n".join(parts)
    return page
