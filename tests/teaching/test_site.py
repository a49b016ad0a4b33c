import json
import re
import subprocess
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

import mnc
from mnc.cli import main
from mnc.core.settings import bundled
from mnc.course.editions import student_edition
from mnc.plot.descriptions import description
from mnc.teaching.site import _folder, build
from mnc.teaching.site._downloads import download
from mnc.teaching.site._folder import RECORD, publish
from mnc.teaching.site._formulas import formula
from mnc.teaching.site._pages import plain_text

NOTEBOOKS = bundled("notebooks")


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """The files of one folder: with the solutions, and then built again without them."""
    folder = tmp_path_factory.mktemp("site")
    assert (
        CliRunner().invoke(main, ["build", str(folder), "--stills", "--solutions"]).exit_code == 0
    )
    solved = files(folder)
    assert (
        "without solutions" in CliRunner().invoke(main, ["build", str(folder), "--stills"]).output
    )
    return solved, files(folder)


@pytest.fixture(scope="module")
def pages(editions):
    return {name: data.decode() for name, data in editions[0].items() if name.endswith(".html")}


@pytest.mark.slow
@pytest.mark.parametrize("edition", [0, 1], ids=["solutions", "plain"])
def test_every_link_stays_in_the_folder_and_finds_its_target(editions, edition, tmp_path):
    site, linked = editions[edition], set()
    html = {name: data.decode() for name, data in site.items() if name.endswith(".html")}
    anchors = {name: set(re.findall(r'\bid="([^"]+)"', text)) for name, text in html.items()}
    for name, text in html.items():
        for tag, address in set(re.findall(r'<(\w+)[^<>]* (?:href|src|action)="([^"]*)"', text)):
            if address == "data:," or (tag == "a" and address.startswith("http")):
                continue
            file, _, anchor = unquote(address).partition("#")
            path = ((tmp_path / name).parent / file).resolve() if file else tmp_path / name
            target = path.relative_to(tmp_path).as_posix()
            assert target in site, (name, address)
            assert not anchor or anchor in anchors[target], (name, address)
            linked.add(target)
    assert all(name.startswith("fonts/") for name in site.keys() - linked)
    sections = json.loads(site["search-index.js"].decode().partition(" = ")[2].rstrip(";\n"))
    for address, *_ in sections:
        assert address.partition("#")[2] in anchors[address.partition("#")[0]]


@pytest.mark.slow
def test_no_solution_is_left_once_it_is_not_asked_for(editions):
    def words(site):
        texts = [plain_text(data.decode()) for name, data in site.items() if name.endswith("html")]
        return " ".join([*texts, site["search-index.js"].decode().replace('\\"', '"')])

    solved, plain = map(words, editions)
    public = " ".join(
        " ".join(cell.source.split())
        for path in NOTEBOOKS.rglob("[0-9]*.ipynb")
        for notebook in [nbformat.read(path, 4)]
        for cell in (student_edition(notebook) if "problems" in path.parts else notebook).cells
    )
    for path in NOTEBOOKS.glob("problems/*.ipynb"):
        code = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
        regions = re.findall(r"(?s)BEGIN SOLUTION\n(.*?)### END", code)
        lines = {" ".join(max(region.splitlines(), key=len).split()) for region in regions}
        secrets = [line for line in lines if line not in public]
        assert secrets
        assert all(line in solved and line not in plain for line in secrets)
        page = editions[1][f"problems/{path.stem}.html"].decode()
        assert not re.search('class="(output|solution)|<img', page)
    assert "MY_SEED" not in solved + plain  # as every ready key has
    assert "Worked solution." in solved
    assert "Worked solution." not in plain
    assert not [name for name in editions[1] if name.startswith("solutions")]


@pytest.mark.slow
def test_next_leads_through_every_page(pages):
    name, seen = "index.html", []
    while name:
        seen.append(name)
        found = re.search(r'rel="next" href="([^"]+)"', pages[name])
        name = found and re.sub(r"^\w+/\.\./", "", re.sub(r"[^/]+$", "", name) + found[1])
    assert sorted(seen) == sorted(
        name for name in pages if not name.startswith(("search", "source/"))
    )
    assert seen[2:5] == [f"{f}01-graph-theory.html" for f in ("", "problems/", "solutions/")]


@pytest.mark.slow
def test_lessons_keep_their_pictures_and_no_formula_stays_raw(pages):
    for path in NOTEBOOKS.glob("*.ipynb"):
        pictures = path.read_text(encoding="utf-8").count('"image/png"')
        assert pages[f"{path.stem}.html"].count("<img") == pictures > 0
    for name, text in pages.items():
        if not name.startswith(("api", "docs")):
            prose = re.sub(r"(?s)<(pre|code)>.*?</\1>|<span>\$</span>", "", text)
            assert not re.findall(r".{0,30}(?:\\[a-zA-Z]+|\$).{0,30}", prose), name


@pytest.mark.slow
def test_a_stills_description_says_what_it_shows(pages):
    def descriptions(name):
        return " ".join(i["alt"] for i in BeautifulSoup(pages[name], "html.parser")("img"))

    assert "Les Misérables. 77 nodes, 254 edges." in descriptions("00-start-here.html")
    assert "The 80 busiest US airports" in descriptions("14-a-project.html")
    assert "pairs in contact against week" in descriptions("14-a-project.html")
    for name in ("03-centrality.html", "explorers.html"):
        assert "top node: Valjean." in descriptions(name)
        assert "drawn:" not in descriptions(name)


@pytest.mark.slow
def test_the_gallery_and_the_reference_are_complete(pages):
    listed = re.findall(r'<figcaption><a href="[^"#]+#explore-(\w+)"', pages["explorers.html"])
    assert sorted(listed) == sorted(mnc.explore.catalogue())
    for module in (mnc.models, mnc.centrality, mnc.explore):
        assert all(f'id="{n}"' in pages[f"api/{module.__name__}.html"] for n in module.__all__)
    text = plain_text(pages["api/mnc.explore.html"])
    assert "mnc.explore.slider(label, low, high, value, step=1) -> Widget" in text
    assert "low, high, value, step Its range, first value and step." in text
    assert '>>> mnc.explore.toggle("torus").value False' in text
    assert not [name for name, text in pages.items() if " at 0x" in text]


@pytest.mark.slow
def test_each_page_offers_its_notebook_and_solutions_only_if_asked(editions):
    solved, plain = editions
    for source in [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("[dp]*/*.ipynb")]:
        name = source.relative_to(NOTEBOOKS).as_posix()
        assert f'{source.name}" download' in plain[name.replace(".ipynb", ".html")].decode()
        offered, original = nbformat.reads(plain[name].decode(), 4), nbformat.read(source, 4)
        nbformat.validate(offered)
        wanted = student_edition(original) if name.startswith("problems") else original
        assert code(offered) == code(wanted)
        assert ".ipynb)" not in plain[name].decode()
    assert b"BEGIN SOLUTION" in solved["solutions/01-graph-theory.ipynb"]
    assert not [n for n in plain if n.endswith(".ipynb") and b"BEGIN SOLUTION" in plain[n]]
    assert not [name for name in plain if name.startswith("source/mnc.course.problems")]


def code(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.slow
def test_a_source_link_leads_to_the_definition(pages):
    entry = BeautifulSoup(pages["api/mnc.plot.html"], "html.parser").find(id="use_style")
    file, line = entry.find_next("a", string="Source")["href"].removeprefix("../").split("#")
    assert BeautifulSoup(pages[file], "html.parser").find(id=line).text.startswith("def use_style(")


@pytest.mark.parametrize("present", [True, False])
def test_the_first_cell_installs_only_where_mnc_is_missing(present, monkeypatch):
    spec, calls = "mnc @ https://example.org/Ann's {course}/mnc.whl", []
    cell = nbformat.reads(download(nbformat.v4.new_notebook(), spec).decode(), 4).cells[0]
    failure = subprocess.CompletedProcess([], 1, "", "no such host")
    monkeypatch.setattr(subprocess, "run", lambda call, **_: calls.append(call[-1]) or failure)
    if present:
        exec(cell.source, {})
    else:
        monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
        with pytest.raises(RuntimeError, match="no such host"):
            exec(cell.source, {})
    assert calls == ([] if present else [spec])


@pytest.mark.parametrize("spec", ["mnc", "", "dist/mnc.whl"])
def test_an_address_that_students_cannot_use_is_refused(spec, tmp_path):
    with pytest.raises(mnc.InputError, match="--install takes an address"):
        build(tmp_path, install=spec)


def test_a_figure_is_described_by_its_own_words():
    left, right, _empty = mnc.plot.panels(3)
    left.plot([0, 1], label="theory")
    left.set(title="n = 100", xlabel="degree $k$", ylabel="share")
    left.legend()
    right.set_title("Karate")
    assert description(left.figure) == "n = 100: share against degree k (theory). Karate."


def test_formulas_keep_their_rows_and_their_signs():
    aligned = formula(r"\begin{aligned}a&<b\\c&=d\end{aligned}\tag{2.1}", block=True)
    page = BeautifulSoup(aligned, "html.parser")
    assert [row.text for row in page("mtr")] == ["a<b", "c=d"]
    assert page.text.endswith("(2.1)")


def test_bold_and_script_letters_stay_distinct_from_plain_ones():
    tex = r"\mathbf A\mathbf{Ac}\mathbf 1\mathcal X\mathcal H\mathbb R\mathbb E\boldsymbol\mu X"
    assert plain_text(formula(tex)) == "𝐀𝐀𝐜𝟏𝒳ℋℝ𝔼𝝁X"


def test_a_build_changes_only_its_own_files(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    publish(tmp_path, {"a.html": b"1", "old/b.html": b"1", "kept/c.html": b"1"})
    (tmp_path / "kept/notes.txt").write_text("mine")
    publish(tmp_path, {"a.html": b"2"})
    assert files(tmp_path) == {"CNAME": b"mine", "a.html": b"2", "kept/notes.txt": b"mine"}
    assert not (tmp_path / "old").exists()


@pytest.mark.parametrize("name", ["a.html", "stale.html", "new.html"])
def test_a_file_of_the_users_in_the_way_stops_the_whole_build(tmp_path, name):
    publish(tmp_path, {"a.html": b"1", "stale.html": b"1"})
    (tmp_path / name).write_text("mine")
    before = files(tmp_path)
    with pytest.raises(mnc.InputError, match=f"Nothing was written.*: {name}"):
        publish(tmp_path, {"a.html": b"2", "new.html": b"2"})
    assert files(tmp_path) == before


def test_an_interrupted_build_can_be_followed_by_another(tmp_path, monkeypatch):
    def write_until_b(target, content, write=_folder.write, **options):
        if target.name == "b":
            raise KeyboardInterrupt
        write(target, content, **options)

    publish(tmp_path, {"a": b"1", "b": b"1"})
    with monkeypatch.context() as patch:
        patch.setattr(_folder, "write", write_until_b)
        with pytest.raises(KeyboardInterrupt):
            publish(tmp_path, {"a": b"2", "solution": b"2", "b": b"2"})
    publish(tmp_path, {"a": b"3", "b": b"3"})
    assert files(tmp_path) == {"a": b"3", "b": b"3"}


def test_a_folder_that_will_not_do_is_named(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(mnc.InputError, match="Choose another folder"):
        publish(tmp_path / "file", {"a": b"1"})
    with pytest.raises(mnc.InputError, match="originals"):
        build(NOTEBOOKS / "site")
