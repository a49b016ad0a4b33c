import pytest
from click.testing import CliRunner

import mnc
from mnc.cli import main
from mnc.course import _printed
from mnc.course._printed import Between, Entry, Erratum, Exact, Sampled


@pytest.mark.parametrize(
    ("printed", "computed", "verdict"),
    [
        ("0.100", 0.1004, "agrees"),
        ("0.100", 0.1006, "DIFFERS"),
        (86, 86.2, "DIFFERS"),
        ("1.0", float("nan"), "DIFFERS"),
        (["LAX", "0.32"], ["LAX", 0.318], "agrees"),
        (["LAX"], ["LAX", "SFO"], "DIFFERS"),
        (Exact(10, tolerance=1), 11, "agrees"),
        (Sampled(13), [9, 10, 11], "within sampling error"),
        (Sampled(15), [9, 10, 11], "DIFFERS"),
        (Between("most", low=0.9), 0.8, "DIFFERS"),
        (Erratum(86, right=85), 85, "erratum"),
        (Erratum(86, right=85), 86, "DIFFERS"),
    ],
)
def test_verdicts_and_the_exit_code(printed, computed, verdict, monkeypatch):
    monkeypatch.setattr(
        _printed, "entries", lambda _: [Entry("item", {"x": printed}, lambda: {"x": computed})]
    )
    result = CliRunner().invoke(main, ["check-book", "--chapter", "1"])
    assert result.output.splitlines()[1].endswith(verdict)
    assert result.exit_code == (verdict == "DIFFERS")


def test_chapter_1_agrees_with_the_book(real):
    for name in ("github", "grid-europe"):
        real(name)
    assert (
        "agrees: 55, erratum: 1\n"
        in CliRunner().invoke(main, ["check-book", "--chapter", "1"]).output
    )


def test_no_stand_in_is_ever_judged(tmp_path, monkeypatch):
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("MNC_DATA_MIRROR", raising=False)
    result = CliRunner().invoke(main, ["check-book", "--chapter", "1"])
    assert (result.exit_code, "\nno data: 56\n" in result.output) == (0, True)
    assert mnc.course.check("1.4c", 40).status == "no data"
    mnc.course.claim(False, "anything", about=mnc.datasets.load("airports", stand_in=True))
    with pytest.raises(AssertionError, match="anything"):
        mnc.course.claim(False, "anything", about=mnc.datasets.load("karate"))


def test_an_unknown_chapter_is_refused():
    assert "Choose from 1, 2" in CliRunner().invoke(main, ["check-book", "--chapter", "99"]).output
