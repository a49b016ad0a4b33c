"""The site's recordings, on one lesson's worth of explorers and the smallest grid."""

import base64
import itertools
import re
import runpy
from pathlib import Path

import nbformat
import pytest

import mnc
from mnc.core.settings import bundled
from mnc.explore.kit import grid, recording
from mnc.teaching.site import _live, build

contents = runpy.run_path(str(Path(__file__).parents[1] / "explore/test_recording.py"))["contents"]


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    """What a build asks to have recorded."""
    asked = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_live.Recordings, "files", lambda self, *_: asked.update(self.jobs) or {})
        build(tmp_path_factory.mktemp("site"))
    return asked


@pytest.mark.slow
def test_every_explorer_has_a_job_and_every_saved_setting_is_in_one(jobs):
    code = "\n".join(cells[-1] for cells in jobs)
    assert set(re.findall(r"explore\.(\w+)\(", code)) == set(mnc.explore.catalogue())
    demos = (nbformat.read(path, 4) for path in bundled("notebooks").glob("demos/*.ipynb"))
    saved = sum(cell.source.count("slide.save(") for demo in demos for cell in demo.cells)
    assert sum(len(job.settings) for job in jobs.values()) >= saved > 150


@pytest.mark.slow
@pytest.mark.parametrize("name", mnc.explore.catalogue())
def test_each_setting_that_a_prompt_names_is_on_the_grid(jobs, name):
    """The prompts are read from the lessons here, and the controls are asked what they take."""
    call, prompts = f"mnc.explore.{name}()", []
    for path in bundled("notebooks").glob("*.ipynb"):
        cells = nbformat.read(path, 4).cells
        for cell, following in itertools.pairwise(cells):
            if cell.source.strip() == call and following.cell_type == "markdown":
                prompts.append(re.split(r"(?m)^#", following.source)[0])
    numbers = {
        float(word)
        for word in re.findall(r"(?<=[ (])\d+(?:\.\d+)?(?=[ .?,;:)]\D)", " ".join(prompts))
    }
    if not numbers:
        pytest.skip("no prompt names a number")
    explorer = mnc.explore.catalogue()[name]()
    axes = recording._axes(explorer, [])
    states = grid.required(axes, jobs[call,].prompt, most=60)
    for i, axis in enumerate(axes):
        if hasattr(explorer.controls.get(axis.name), "max"):
            assert numbers & set(axis.values) <= {axis.values[state[i]] for state in states}


@pytest.mark.slow
def test_only_real_data_is_recorded_and_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(_live, "_source_digest", lambda: "this release")
    recordings = _live.Recordings()
    plain = recordings.job("mnc.explore.clustering_gap()")
    recordings.job(
        "import os",
        f"os.environ.update(MNC_DATA_DIR={str(tmp_path)!r}, MNC_DATA_MIRROR='')",
        "mnc.explore.distances()",
    )
    ((path, script),) = recordings.files(tmp_path, 0).values()
    found, _frames = contents(base64.b64decode(script.split(b'"')[3]))
    assert found["rows"][found["start"]]["readout"] == mnc.explore.clustering_gap().readout_html

    (tmp_path / path).parent.mkdir()
    (tmp_path / path).write_bytes(b"from the last build")
    recordings.jobs = {plain.cells: plain}
    assert recordings.files(tmp_path, 0) == {plain.name: (path, b"from the last build")}
    monkeypatch.setattr(_live, "_source_digest", lambda: "another release")
    assert recordings.files(tmp_path, 0)[plain.name][1] == script
