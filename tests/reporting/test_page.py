"""The page, the file that holds it, and the command."""

import base64
import os
import re
import shutil
from html.parser import HTMLParser
from xml.etree import ElementTree

import igraph as ig
import matplotlib as mpl
import matplotlib.pyplot as plt
import nbformat
import pandas as pd
import pytest
from click.testing import CliRunner

import mnc
from mnc.cli import main
from mnc.reporting import page as _report
from mnc.reporting.sections import TOPICS

NAMES = ["<b>", "$x$", r"$\x$", "=1+1", "北京", "{{ 7 }}", "a&amp;b", r"\(y\)"]
TRAIT = "<b>$x$ and $y$</b>"
TITLE = "</title><script>$t$"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data if self.lasttag not in ("script", "style") else ""

    @property
    def pictures(self):
        start = "data:image/svg+xml;base64,"
        return [base64.b64decode(x[len(start) :]) for x in self.links if x.startswith(start)]


def awkwardly_named():
    g = ig.Graph.Lattice([5, 2], circular=False) + [(0, 6)]  # noqa: RUF005 (igraph's +)
    g.vs["name"] = [*NAMES, "long" * 1000 + "end", "nul\0\ud800"]
    g.vs[TRAIT] = [v % 2 for v in range(10)]
    g["name"] = TITLE
    return g


@pytest.fixture(scope="module")
def report():
    return mnc.report(awkwardly_named())


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command, in a folder with an edge list. One section stands for them all."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_report, "TOPICS", TOPICS[:1])
    (tmp_path / "edges.csv").write_text("source,target,weight\na,b,1\nb,c,2\nb,a,4\n")
    return lambda *arguments: CliRunner().invoke(main, ["report", *map(str, arguments)])


def test_every_section_has_a_picture_and_an_existing_chapter(report):
    page = Page(report.html)
    assert len(page.pictures) == len(TOPICS) == 10
    for topic in TOPICS:
        assert f"Chapter {topic.chapter} · {topic.notebook}" in page.text
        assert report.findings[topic.key].text in page.text
        assert (mnc.core.settings.bundled("notebooks") / topic.notebook).exists()


def test_names_stay_text_in_the_page_and_its_pictures(report):
    page = Page(report.html)
    assert "b" not in page.tags
    assert report.html.count("<script>") == report.html.count("</script>") == 1
    assert all(name in page.text for name in [*NAMES, TITLE, "longend", r"nul\x00\ud800"])
    assert len(page.text) < 20_000
    for key in ("summary", "centrality", "communities"):
        picture = ElementTree.fromstring(report.findings[key].picture)
        assert set(NAMES) <= {element.text for element in picture.findall(".//{*}text")}


def test_the_page_points_nowhere_else(report):
    page = Page(report.html)
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert not re.search(r"url\(|@import|https?:", report.html)
    for picture in page.pictures:
        assert not re.search(rb'href="(?!#|data:)', picture)


def test_the_seed_alone_fixes_the_page_and_nothing_is_disturbed(report):
    g = awkwardly_named()
    with mpl.rc_context({"text.usetex": True, "axes.facecolor": "black"}):
        assert mnc.report(g).html == report.html
        assert mpl.rcParams["axes.facecolor"] == "black"
    assert not plt.get_fignums()
    assert (g.vs.attributes(), g.es.attributes(), g.ecount()) == (["name", TRAIT], [], 14)
    assert mnc.report(g, seed=1).findings["geometry"] != report.findings["geometry"]


def test_the_command_repeats_the_readers_notice_and_names_no_folder(run, tmp_path):
    result = run(tmp_path / "edges.csv")
    assert result.exit_code == 0, result.output
    html = (tmp_path / "edges-report.html").read_text("utf-8")
    assert result.stderr.removeprefix("mnc: ").strip() in Page(html).text
    assert "3 nodes and 2 edges" in html
    assert tmp_path.name not in html


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--directed"], "3 nodes and 3 directed edges"),
        (["--no-header", "--no-weight"], "5 nodes and 3 edges"),
        (["--columns", "0", "weight", "--no-weight"], "5 nodes and 3 edges"),
        (["--weight", "2", "--separator", ","], "read as strengths"),
        (["--nodes", "nodes.csv"], "4 nodes and 2 edges"),
        (["--seed", "5"], "with seed 5"),
    ],
)
def test_the_command_passes_on_its_options(run, tmp_path, options, words):
    (tmp_path / "nodes.csv").write_text("id\na\nb\nc\nd\n")
    result = run("edges.csv", "-o", "r.html", *options)
    assert result.exit_code == 0, result.output
    assert words in (tmp_path / "r.html").read_text("utf-8")


def test_other_formats_and_tables_go_through_the_reader(run, tmp_path):
    g = ig.Graph.Formula("a->b->c, z")
    mnc.write_graph(g, tmp_path / "g.graphml")
    assert "4 nodes, 2 directed edges" in run("g.graphml").stdout
    table = pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"]})
    assert (
        mnc.report(table, directed=True).findings["summary"].headline.startswith("3 nodes, 2 dir")
    )


def test_only_an_unedited_report_is_replaced(run, tmp_path):
    target = tmp_path / "r.html"
    assert run("edges.csv", "-o", target).exit_code == 0
    assert run("edges.csv", "-o", target, "--seed", 2).exit_code == 0
    edited = target.read_bytes().replace(b"seed 2", b"seed 2, and my notes")
    target.write_bytes(edited)
    assert "left alone" in run("edges.csv", "-o", target).output
    assert target.read_bytes() == edited


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("edges.csv", "is the input"),
        ("link.html", "is the input"),
        ("mine.html", "left alone"),
        (".", "is a folder"),
        ("missing/r.html", "no folder missing"),
        ("r.pdf", "end its name in .html"),
        ("x" * 300 + ".html", "Cannot write"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_output_is_refused_before_the_work(run, tmp_path, monkeypatch, output, cause):
    (tmp_path / "mine.html").write_text("<p>my essay")
    (tmp_path / "link.html").symlink_to("edges.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(_report, "read_graph", None)
    result = run("edges.csv", "-o", output)
    assert result.exit_code == 1
    assert cause in result.output
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("step", ["mnc.reporting.page._analyse", "pathlib.Path.replace"])
def test_an_interrupt_leaves_the_earlier_report_and_nothing_else(run, tmp_path, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    run("edges.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(step, interrupt)
    assert "Aborted" in run("edges.csv", "--seed", 3).output
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("graph", "options", "cause"),
    [
        (ig.Graph(), {}, "at least 1 node"),
        ("no-such-file.csv", {}, "no-such-file"),
        (mnc.Hypergraph([{1, 2, 3}]), {}, "two_section"),
        (ig.Graph(2), {"directed": True}, "already read"),
        (ig.Graph(2), {"seed": -1}, "seed"),
        (ig.Graph(2), {"output": 3}, "file name"),
        (ig.Graph.Full(3), {"weight": "cost"}, "no edge attribute"),
        (ig.Graph(11), {}, "up to 10 nodes"),
    ],
)
def test_bad_input_is_refused_with_its_cause(monkeypatch, graph, options, cause):
    monkeypatch.setattr(_report, "MAX_NODES", 10)
    with pytest.raises(mnc.InputError, match=cause):
        mnc.report(graph, **options)


@pytest.mark.browser
def test_a_browser_shows_the_saved_page_with_no_request(report, tmp_path):
    from playwright.sync_api import sync_playwright

    address, requests = report.save(tmp_path / "r.html").as_uri(), []
    with sync_playwright() as playwright:
        chromium = os.environ.get("MNC_CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.set_viewport_size({"width": 400, "height": 800})
        page.goto(address)
        assert page.evaluate("[...document.images].filter(i => i.naturalWidth).length") == 10
        assert page.evaluate("document.documentElement.scrollWidth") == 400
    assert [url for url in requests if not url.startswith("data:")] == [address]


@pytest.mark.browser
def test_a_notebook_shows_the_page_and_sets_no_name_as_a_formula(lab):
    code = (
        "import mnc, igraph as ig\n"
        f"g = ig.Graph.Star({len(NAMES)}); g.vs['name'] = {NAMES!r}\n"
        "mnc.report(g)"
    )
    after = "from IPython.display import HTML\nHTML('<p class=last>$z$</p>')"
    cells = [nbformat.v4.new_code_cell(source) for source in (code, after)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / "r.ipynb")
    lab.open("r.ipynb")
    lab.command("notebook:run-all-cells")
    lab.page.wait_for_selector(".last mjx-container")
    shown = lab.page.locator(".mnc-report")
    assert shown.locator("img").count() == 9
    assert shown.locator("mjx-container").count() == 0
    assert all(name in shown.inner_text() for name in NAMES)
