import json
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import mnc
from mnc.cli import main
from mnc.course import folders, lab, workspace
from mnc.course.editions import student_edition
from mnc.course.stills import WIDGET_VIEW, before_save

SOLVED = "def f():\n    ### BEGIN SOLUTION\n    return 42\n    ### END SOLUTION"
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3"},
    "language_info": {"name": "python"},
}


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Publish a tiny course, with a given word in its notebooks."""
    source = tmp_path / "notebooks"
    (source / "problems").mkdir(parents=True)
    for module in (workspace, folders):
        monkeypatch.setattr(module, "bundled", lambda _: source)

    def release(word):
        for name in ("a.ipynb", "b.ipynb", "problems/a.ipynb"):
            cells = [new_markdown_cell(word, id="one"), new_code_cell(SOLVED, id="two")]
            nbformat.write(new_notebook(cells=cells, metadata=METADATA), source / name)

    release("first")
    return release


def copy(folder, *options):
    result = CliRunner().invoke(main, ["lab", str(folder), "--copy-only", *options])
    assert result.exit_code == 0, result.output
    return result.output


def test_an_edited_notebook_is_kept_and_a_newer_one_is_announced(release, tmp_path):
    mine = tmp_path / "mine"
    copy(mine)
    (mine / "a.ipynb").write_text("my work")
    assert "newer" not in copy(mine)
    release("second")
    for _ in range(2):
        assert "A newer a.ipynb exists" in copy(mine)
    assert (mine / "a.ipynb").read_text() == "my work"
    assert "second" in (mine / "b.ipynb").read_text()
    (mine / "a.ipynb").rename(mine / "a-mine.ipynb")
    assert "newer" not in copy(mine)
    assert "second" in (mine / "a.ipynb").read_text()


def save_as_jupyterlab(path, change=lambda notebook: None):
    notebook = nbformat.read(path, 4)
    notebook.metadata.kernelspec.display_name = "Python 3 (ipykernel)"
    notebook.metadata.language_info.version = "3.12.1"
    change(notebook)
    nbformat.write(notebook, path)


@pytest.mark.parametrize(
    "work",
    [
        lambda notebook: notebook.cells[0].update(source="my notes"),
        lambda notebook: notebook.cells[1].outputs.append(new_output("stream", text="42")),
        lambda notebook: notebook.cells[1].metadata.update(tags=["mine"]),
        lambda notebook: notebook.metadata.kernelspec.update(name="my-kernel"),
        lambda notebook: notebook.metadata.update(title="Mine"),
    ],
)
def test_a_notebook_that_was_only_opened_is_updated_and_any_work_is_kept(release, tmp_path, work):
    mine = tmp_path / "mine"
    copy(mine)
    save_as_jupyterlab(mine / "a.ipynb", work)
    for name in ("b.ipynb", "problems/a.ipynb"):
        save_as_jupyterlab(mine / name)
    kept = (mine / "a.ipynb").read_bytes()
    assert workspace.hand_out(mine) == workspace.Changes()
    release("second, é")
    assert workspace.hand_out(mine) == workspace.Changes(
        updated=["b.ipynb", "problems/a.ipynb"], outdated=["a.ipynb"]
    )
    assert (mine / "a.ipynb").read_bytes() == kept


def test_each_of_the_courses_notebooks_is_known_again_after_it_was_opened(tmp_path):
    for name in workspace.hand_out(tmp_path, solutions=True).added:
        save_as_jupyterlab(tmp_path / name)
    (tmp_path / workspace.RECORD).unlink()
    assert workspace.hand_out(tmp_path, solutions=True) == workspace.Changes()


@pytest.mark.parametrize("record", [None, "{broken", "[]"])
def test_without_a_record_nothing_is_overwritten(release, tmp_path, record):
    (tmp_path / "a.ipynb").write_text("my work")
    if record:
        (tmp_path / workspace.RECORD).write_text(record)
    for _ in range(2):
        copy(tmp_path)
    assert (tmp_path / "a.ipynb").read_text() == "my work"


def test_a_record_in_format_1_is_read(release, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(b"abc")
    digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    (tmp_path / ".mnc-course.json").write_text(
        json.dumps({"format": 1, "notebooks": {"a.ipynb": digest}})
    )
    assert workspace.hand_out(tmp_path).updated == ["a.ipynb"]


def test_solutions_come_only_on_request(release, tmp_path):
    copy(tmp_path / "mine")
    assert not (tmp_path / "mine/solutions").exists()
    copy(tmp_path / "mine", "--solutions")
    assert "42" not in (tmp_path / "mine/problems/a.ipynb").read_text()
    assert "42" in (tmp_path / "mine/solutions/a.ipynb").read_text()


def test_solutions_that_are_there_are_updated_and_deleted_ones_stay_away(release, tmp_path):
    solution = tmp_path / "mine/solutions/a.ipynb"
    copy(tmp_path / "mine", "--solutions")
    release("second")
    copy(tmp_path / "mine")
    assert "second" in solution.read_text()
    solution.unlink()
    copy(tmp_path / "mine")
    assert not solution.exists()


def test_the_originals_and_a_plain_file_are_refused(release, tmp_path):
    (tmp_path / "file").touch()
    for folder in ("notebooks", "file"):
        with pytest.raises(mnc.InputError, match="Choose"):
            workspace.hand_out(tmp_path / folder)


@pytest.mark.parametrize(
    ("arguments", "folder", "options"),
    [
        ([], "course", []),
        (["mine", "--port", "9"], "mine", ["--port=9"]),
        (["--port", "9", "--no-browser", "mine"], "mine", ["--port=9", "--no-browser"]),
        (["--LabApp.x=1"], "course", ["--LabApp.x=1"]),
    ],
)
def test_options_reach_jupyter(release, tmp_path, monkeypatch, arguments, folder, options):
    monkeypatch.chdir(tmp_path)
    started = []
    monkeypatch.setattr(lab, "start_lab", lambda *given: started.append(given))
    CliRunner().invoke(main, ["lab", *arguments])
    assert started == [(Path(folder), options)]


@pytest.mark.parametrize("inside", ["", "problems"])
@pytest.mark.parametrize("named", [[], ["course"], ["."]])
def test_inside_a_course_no_second_one_is_made(release, tmp_path, monkeypatch, inside, named):
    mine, started = tmp_path / "mine", []
    copy(mine)
    monkeypatch.chdir(mine / inside)
    monkeypatch.setattr(lab, "start_lab", lambda folder, _: started.append(folder.resolve()))
    CliRunner().invoke(main, ["lab", *named, "--solutions"])
    assert started == [mine]
    assert list(mine.rglob(workspace.RECORD)) == [mine / workspace.RECORD]
    assert (mine / "solutions/a.ipynb").exists()


def test_labs_terminal_updates_the_open_course_and_starts_no_server(release, tmp_path, monkeypatch):
    copy(tmp_path / "mine")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_SERVER_ROOT", str(tmp_path / "mine"))
    monkeypatch.setattr(lab, "start_lab", lambda *_: pytest.fail("a second server"))
    result = CliRunner().invoke(main, ["lab", "--solutions"])
    assert result.exit_code == 0
    assert f"solutions are in {tmp_path / 'mine/solutions'}." in result.output
    assert (tmp_path / "mine/solutions/a.ipynb").exists()
    assert not (tmp_path / "course").exists()


def test_a_course_that_is_already_inside_another_still_opens(release, tmp_path, monkeypatch):
    for folder in ("course", "course/course"):
        workspace.hand_out(tmp_path / folder)
    monkeypatch.chdir(tmp_path / "course")
    assert workspace.course_folder().resolve() == tmp_path / "course/course"
    assert workspace.course_folder(Path("spring")) == Path("spring")


def test_an_unmatched_marker_is_refused():
    with pytest.raises(mnc.InputError, match="unmatched"):
        student_edition(new_notebook(cells=[new_code_cell("### BEGIN SOLUTION\nx = 42")]))


def test_saving_keeps_stills_and_drops_widgets():
    explorer = new_output("display_data", {WIDGET_VIEW: {}, "image/png": "AAAA"})
    bar = new_output("display_data", {WIDGET_VIEW: {}, "text/plain": "sweep:  10%|#  | 1/10"})
    notebook = new_notebook(
        cells=[new_code_cell(outputs=[bar, explorer])], metadata={"widgets": {}}
    )
    before_save({"type": "notebook", "content": notebook}, path="x")
    assert [output.data for output in notebook.cells[0].outputs] == [{"image/png": "AAAA"}]
    assert "widgets" not in notebook.metadata


@pytest.mark.slow
def test_a_wheel_hands_out_the_course_away_from_the_checkout(tmp_path):
    root = Path(__file__).parents[2]
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=root, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    # The working folder comes first on the path, so this is the unpacked wheel.
    script = (
        "import mnc, mnc.cli; print(mnc.__file__, len(mnc.datasets.catalogue())); mnc.cli.main()"
    )
    command = [sys.executable, "-c", script, "lab", "mine", "--copy-only"]
    output = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert f"{tmp_path / 'mnc/__init__.py'} {len(mnc.datasets.catalogue())}" in output
    for folder in ("", "problems"):
        handed, originals = (
            sorted(p.name for p in (top / folder).glob("*.ipynb"))
            for top in (tmp_path / "mine", root / "notebooks")
        )
        assert handed == originals


def test_windows_line_ends_are_no_edit(release, tmp_path):
    def with_crlf(path, old=b"", new=b""):
        path.write_bytes(path.read_bytes().replace(old, new).replace(b"\n", b"\r\n"))

    mine = tmp_path / "mine"
    with_crlf(tmp_path / "notebooks/a.ipynb")  # as git checks it out
    copy(mine)
    with_crlf(mine / "a.ipynb", b'"Python 3"', b'"Python 3 (ipykernel)"')  # as Jupyter saves it
    with_crlf(mine / "b.ipynb")
    record = json.loads((mine / workspace.RECORD).read_bytes())
    record["notebooks"]["b.ipynb"] = folders.digest((mine / "b.ipynb").read_bytes())
    (mine / workspace.RECORD).write_text(json.dumps(record))
    release("second")
    assert "newer" not in copy(mine)
    assert all("second" in (mine / name).read_text() for name in ("a.ipynb", "b.ipynb"))
