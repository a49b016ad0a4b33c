"""`make survey` must know how to call every public function."""

from pathlib import Path


def test_the_survey_can_make_the_arguments_of_every_public_function(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "benchmarks" / "survey")
    import calls
    from inputs import Inputs

    inputs = Inputs("grid", 200, tmp_path)
    prepared = {label: prepare(inputs) for label, prepare in calls.jobs()}
    assert {"read_graph", "models.girg", "communities.detect(ecg)"} <= prepared.keys()
