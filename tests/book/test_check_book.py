import pytest
from click.testing import CliRunner

import mnc
from mnc.book import printed as _printed
from mnc.book.printed import Claim, Entry, Erratum, Near, Ordering, Sampled
from mnc.cli import main


@pytest.mark.parametrize(
    ("printed", "computed", "verdict"),
    [
        ("0.100", 0.1004, "equal as printed"),
        ("0.100", 0.1006, "DIFFERS"),
        (86, 86.2, "DIFFERS"),
        ("1.0", float("nan"), "DIFFERS"),
        (["LAX", "0.32"], ["LAX", 0.318], "equal as printed"),
        (["LAX"], ["LAX", "SFO"], "DIFFERS"),
        (Sampled(103), [99, 100, 101], "within sampling error"),
        (Sampled(104), [99, 100, 101], "DIFFERS"),
        (Sampled("0.5"), [0.4, 0.5, 0.6], "too noisy to tell"),
        (Sampled("0.9"), [0.4, 0.5, 0.6], "DIFFERS"),
        (Near("0.83", 0.03), 0.85, "within a chosen margin"),
        (Near("0.83", 0.03), 0.87, "DIFFERS"),
        (Ordering(), [1, 2, 3], "ordering holds"),
        (Ordering(), [-1, 2, 3], "DIFFERS"),
        (Ordering(), [0, 0, 0], "DIFFERS"),
        (Claim("most", low=0.9), 0.95, "claim holds"),
        (Claim("most", low=0.9), 0.8, "DIFFERS"),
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


def test_a_sampled_value_shows_its_band():
    assert Sampled(103).judge([99, 100, 101])[:2] == ("100", "97 to 103")


def test_chapter_1_agrees_with_the_book(real):
    for name in ("github", "grid-europe"):
        real(name)
    assert (
        "equal as printed: 55, erratum: 1\n"
        in CliRunner().invoke(main, ["check-book", "--chapter", "1"]).output
    )


def test_no_stand_in_is_ever_judged(tmp_path, monkeypatch):
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("MNC_DATA_MIRROR", raising=False)
    result = CliRunner().invoke(main, ["check-book", "--chapter", "1"])
    assert (result.exit_code, "\nno data: 56\n" in result.output) == (0, True)
    assert "were not checked" in result.output
    assert mnc.course.check("1.4c", 40).status == "no data"
    mnc.course.claim(False, "anything", about=mnc.datasets.load("airports", stand_in=True))
    with pytest.raises(AssertionError, match="anything"):
        mnc.course.claim(False, "anything", about=mnc.datasets.load("karate"))


def test_an_unknown_chapter_is_refused():
    assert "Choose from 1, 2" in CliRunner().invoke(main, ["check-book", "--chapter", "99"]).output
