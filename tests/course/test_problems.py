"""Every check rejects wrong answers. A chapter lists its own in wrong_answers/chNN.py."""

import runpy
from pathlib import Path

import pandas as pd
import pytest

import mnc
from mnc.course.checking import checks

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


def starter(degrees):
    """A docstring."""
    result = ...
    ...
    return result


def no_return(degrees):
    _ = sum(degrees) % 2 == 0


def starter_returned(degrees):
    _ = sum(degrees) % 2 == 0
    return ...


@pytest.mark.parametrize(
    ("number", "answers", "words"),
    [
        ("2.1", [no_return], "Is a `return` missing?"),
        ("2.1", [starter_returned], "result is still `...`"),
        ("1.3a", [None], "Is a `return` missing?"),
        ("2.7", [0.5, ...], "Answer 2 of 2 is still `...`"),
        ("2.5", [starter, [0.5]], "Answer 1 of 2 is still `...`"),
        ("2.7", [0.5], "takes 2 answers, and got 1"),
        ("1.3a", [{"corners": 1, "W": ...}], "at ['W']"),
        ("1.1", [pd.Series({"nodes": 1000, "edges": ...})], "at ['edges']"),
        ("1.1", [pd.DataFrame({"a": [1, 2], "b": [3, ...]})], "at ['b'][1]"),
        ("1.1", [{"karate": [34, ...]}], "at ['karate'][1]"),
    ],
)
def test_a_begun_answer_is_told_what_is_missing(number, answers, words):
    verdict = mnc.course.check(number, *answers)
    assert (verdict.status, bool(verdict)) == ("incomplete", False)
    assert words in verdict.message


def test_an_answer_too_many_is_counted():
    verdict = mnc.course.check("1.3a", 1, 2)
    assert (verdict.status, verdict.message) == ("wrong", "This check takes 1 answer, and got 2.")


def test_starter_code_is_not_attempted():
    for answer in [starter, lambda degrees: ..., {"a": ..., "b": ...}, pd.Series({"a": ...})]:
        assert mnc.course.check("2.1", answer).status == "not attempted"
    given = mnc.datasets.load("karate")
    for call in [
        ("4.5b", given, ...),
        ("4.7b", {2.5: given}, ...),
        ("9.1b", starter, given, given),
    ]:
        assert mnc.course.check(*call).status == "not attempted"


@pytest.mark.parametrize(
    ("typed", "meant"), [("1.3", "1.3a"), (1.3, "1.3a"), ("1.3 (B)", "1.3b"), ("2.1a", "2.1")]
)
def test_a_mistyped_number_suggests_its_own_problem(typed, meant):
    with pytest.raises(mnc.InputError, match=f"Did you mean '{meant}'"):
        mnc.course.check(typed, 1)


def test_a_verdict_sets_code_as_code_and_keeps_it_text():
    page = mnc.course.Verdict("1.1a", "wrong", "Try `a <b> c`, not ` alone.")._repr_html_()
    assert "Try <code>a &lt;b&gt; c</code>, not ` alone." in page
