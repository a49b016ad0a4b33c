"""Every check rejects wrong answers. A chapter lists its own in wrong_answers/chNN.py."""

import runpy
from pathlib import Path

import pytest

import mnc
from mnc.course._checking import checks

# Rows of (problem, a function that makes the answers, words that the feedback must have).
WRONG = [
    row
    for path in sorted((Path(__file__).parent / "wrong_answers").glob("ch*.py"))
    for row in runpy.run_path(str(path))["WRONG"]
]


@pytest.mark.slow
@pytest.mark.parametrize(("number", "answers", "words"), WRONG, ids=[row[0] for row in WRONG])
def test_a_wrong_answer_gets_its_feedback(number, answers, words):
    try:
        verdict = mnc.course.check(number, *answers())
    except mnc.datasets.DataUnavailable:
        pytest.skip("needs the real data")
    if verdict.status == "no data":
        pytest.skip("needs the real data")
    assert verdict.status == "wrong"
    assert words in verdict.message


def test_every_check_has_a_wrong_answer():
    assert {row[0] for row in WRONG} == {number for number, judge in checks().items() if judge}


@pytest.mark.slow
@pytest.mark.parametrize("number", [number for number, judge in checks().items() if judge])
def test_nonsense_is_never_correct_and_never_raises(number):
    arity = checks()[number].__code__.co_argcount
    for nonsense in ["words", float("nan"), [], {}, object(), lambda *_, **__: "words"]:
        assert not mnc.course.check(number, *[nonsense] * arity)
    assert mnc.course.check(number, *[...] * arity).status == "not attempted"
