"""What the parts of the site share: a page under construction, and the files beside it."""

import base64
import io
import posixpath
import re
from dataclasses import dataclass, field
from html import escape, unescape

from PIL import Image

from mnc.course.folders import digest


@dataclass
class Heading:
    """A heading that the contents and the search can link to."""

    level: int
    anchor: str
    text: str


@dataclass
class Page:
    """One page. Its path is inside the site, and its group is a part of the contents."""

    path: str
    group: str
    title: str = ""
    body: str = ""
    headings: list[Heading] = field(default_factory=list)
    recordings: list[str] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    notebook: bytes = b""

    @property
    def notebook_path(self) -> str:
        """Where the notebook is that the page offers."""
        return self.path.removesuffix(".html") + ".ipynb"

    def href(self, target: str) -> str:
        """Return the relative address of another file of the site."""
        return posixpath.relpath(f"/{target}", posixpath.dirname(f"/{self.path}"))

    def heading(self, level: int, html: str, anchor: str | None = None) -> str:
        """Return a heading's HTML, and note it. Anchors are GitHub's, which the docs link to."""
        text = plain_text(html)
        anchor = anchor or re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        while any(anchor == heading.anchor for heading in self.headings):
            anchor += "-1"
        self.headings.append(Heading(level, anchor, text))
        self.title = self.title or text
        return f'<h{level} id="{anchor}">{html}</h{level}>\n'

    def picture(self, png: bytes | str, description: str, link: str | None = None) -> str:
        """Return the HTML of a picture (a PNG, or its base64), and keep its file."""
        content = png if isinstance(png, bytes) else base64.b64decode(png)
        path = f"pictures/{digest(content)[:16]}.png"
        self.pictures[path] = content
        width, height = Image.open(io.BytesIO(content)).size
        # A phone shrinks a figure, so a tap opens it at full size.
        size = f'width="{width}" height="{height}"'
        image = f'<img src="{self.href(path)}" alt="{escape(description)}" {size} loading="lazy">'
        return f'<a href="{link or self.href(path)}">{image}</a>'

    def live(self, recording: str, fallback: str, **details: str) -> str:
        """Return the place of a recording, which shows `fallback` until that has loaded."""
        self.recordings.append(recording)
        data = "".join(f' data-{name}="{escape(text)}"' for name, text in details.items())
        return f'<div class="live" data-recording="{recording}"{data}>{fallback}</div>'


def plain_text(html: str) -> str:
    """Return the words of some HTML."""
    spaced = re.sub(r"(?s)<style.*?</style>|</(?:t[dh]|summary|d[td])>|<br>", " ", html)
    return " ".join(unescape(re.sub(r"</?[a-zA-Z][^>]*>", "", spaced)).split())
