"""Every dotted name in the manual and the notebooks exists, and so do those of the last release."""

import pkgutil
import re
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[1]
DOTTED_NAME = re.compile(r"(?<![\w/.-])mnc(?:\.[A-Za-z_]\w*)+")
RELEASED = Path(__file__).with_name("released_names.txt")


def documented_names(root):
    texts = [path.read_text("utf-8") for path in [root / "README.md", *root.glob("docs/*.md")]]
    for path in root.glob("notebooks/**/[!.]*.ipynb"):
        texts += [cell.source for cell in nbformat.read(path, 4).cells]
    return set(DOTTED_NAME.findall("\n".join(texts)))


def missing(names):
    def exists(name):
        try:
            pkgutil.resolve_name(name)
        except (AttributeError, ImportError):
            return False
        return True

    return sorted(name for name in names if not exists(name))


def test_the_documented_names_exist():
    names = documented_names(ROOT)
    assert "mnc.course.stills.before_save" in names
    assert missing(names) == []


def test_the_manuals_links_reach_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}

    links = [
        (page.name, page.parent / file if file else page, anchor)
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
        for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 50
    assert [
        (name, target.name, anchor)
        for name, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


def test_the_released_names_exist():
    assert missing(RELEASED.read_text("utf-8").split()) == []


def test_the_check_sees_a_missing_name():
    assert missing(["mnc.plot.graph", "mnc.plot.grape", "mnc.plots.graph"]) == [
        "mnc.plot.grape",
        "mnc.plots.graph",
    ]
