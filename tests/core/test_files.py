"""Every writer is whole or not at all, keeps a file's mode, and writes through a link."""

import contextlib
import os
import stat
from pathlib import Path

import igraph as ig
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

import mnc
from mnc.core import files
from mnc.course.workspace import hand_out
from mnc.reporting import _output
from mnc.teaching.grading import commands
from mnc.teaching.grading.sheet import Sheet
from mnc.teaching.site._folder import publish

resource = pytest.importorskip("resource", reason="needs the file modes and limits of Unix")
TEXT = "x" * 5000
TOWN = ig.Graph([(0, 1)], vertex_attrs={"lon": [21.0, 21.01], "lat": [52.2, 52.2]})


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextlib.contextmanager
def full_disk():
    """Let no file grow past 1,000 bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def handout():
    class Key:
        edition = new_notebook(cells=[new_markdown_cell(TEXT)])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(commands, "read_key", lambda path: Key)
        for step in ("_require_data", "_require_sound"):
            patch.setattr(commands, step, lambda *_: None)
        commands.write_handout(Path("key.ipynb"), None, None, say=print)


def replacers():
    """Map a file to a call that writes a text into it, and may do so again."""
    sheet = Sheet(Path("marks.csv"), ["student"])
    return {
        "g.graphml": lambda text: mnc.write_graph(
            ig.Graph(1, vertex_attrs={"name": [text]}), "g.graphml", overwrite=True
        ),
        "r.html": lambda text: _output.write(text, "r.html"),
        "index.html": lambda text: publish(Path(), {"index.html": text.encode()}),
        "marks.csv": lambda text: sheet.save([{"student": text}]),
    }


NEW_FILES = {name: lambda name=name: replacers()[name](TEXT) for name in replacers()} | {
    "map.html": lambda: mnc.roads.save_map(TOWN, "map.html"),
    "key-student.ipynb": handout,
    "01-graph-theory.ipynb": lambda: hand_out(Path()),
}


@pytest.mark.parametrize("name", NEW_FILES)
def test_a_full_disk_leaves_no_cut_off_file(name):
    with pytest.raises(mnc.InputError, match=r"Cannot write.*too large"), full_disk():
        NEW_FILES[name]()
    assert set(contents()) <= {".mnc-site.json"}


@pytest.mark.parametrize("name", replacers())
def test_a_full_disk_leaves_the_old_file(name):
    write = replacers()[name]
    write("old")
    before = contents()
    with pytest.raises(mnc.InputError, match="Cannot write"), full_disk():
        write(TEXT)
    assert (contents().keys(), contents()[name]) == (before.keys(), before[name])


@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize("name", replacers())
def test_a_replaced_file_keeps_its_mode_and_its_link(name, mode):
    write, real = replacers()[name], Path("real")
    write("old")
    Path(name).rename(real)
    Path(name).symlink_to(real)
    real.chmod(mode)
    write("brand new")
    assert Path(name).is_symlink()
    assert ("brand new" in real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, mode)


def test_a_new_file_has_the_usual_mode_and_a_private_one_a_private_draft():
    Path("usual").touch()
    files.write(Path("new"), b"")
    assert Path("new").stat().st_mode == Path("usual").stat().st_mode
    Path("new").chmod(0o600)
    with files.drafting(Path("new"), replace=True) as draft:
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600


def test_files_that_belong_together_appear_together():
    for order in (1, -1):
        both = [(Path("small"), b"1"), (Path("large"), TEXT.encode())][::order]
        with pytest.raises(OSError, match="too large"), full_disk():
            files.write_together(dict(both))
        assert not contents()


def test_a_file_that_appears_meanwhile_is_kept():
    with pytest.raises(files.Occupied), files.drafting(Path("a")):
        Path("a").write_text("mine")
    assert contents() == {"a": b"mine"}


def test_only_an_ordinary_file_is_ever_replaced():
    os.mkfifo("pipe")
    with pytest.raises(files.Occupied, match="no ordinary file"):
        files.write(Path("pipe"), b"", replace=True)
    assert Path("pipe").is_fifo()
