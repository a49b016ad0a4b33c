import os
import shutil
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import mnc

pytestmark = pytest.mark.slow
PACKAGE = Path(mnc.__file__).parent


def python(script, folder, **variables):
    environment = {**os.environ, **variables}
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)],
        cwd=folder,
        env={name: str(value) for name, value in environment.items() if value is not None},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_warming_reaches_every_kernel_with_no_data_and_leaves_no_files(tmp_path):
    script = """
        import gc, importlib, pkgutil
        from numba.core.dispatcher import Dispatcher
        import mnc
        from mnc.course.warming import warm
        list(warm())
        for module in pkgutil.walk_packages(mnc.__path__, "mnc."):
            if module.name != "mnc.__main__":
                importlib.import_module(module.name)
        kernels = [k for k in gc.get_objects() if type(k).__mro__.count(Dispatcher)]
        kernels = [k for k in kernels if k.__module__.startswith("mnc.")]
        # A kernel that another calls is kept inside its caller.
        inner = {name for k in kernels for name in k.__code__.co_names}
        cold = {k.__name__ for k in kernels if not k.signatures} - inner
        print(len(kernels), *sorted(cold))
    """
    count, *cold = python(script, tmp_path, MNC_DATA_MIRROR=None, MNC_DATA_DIR=tmp_path / "data")
    assert int(count) > 50
    assert cold == []
    assert list(tmp_path.iterdir()) == []


def test_a_read_only_install_keeps_and_shares_kernels_and_none_goes_stale(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "mnc", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "core" / "jit" / "block.py").write_text(
        "from mnc.core.jit import kernel\n@kernel\ndef block(): return 1\n"
    )
    (copy / "core" / "caller.py").write_text(
        "from mnc.core.jit import block, kernel\n@kernel\ndef call(): return block.block()\n"
    )

    def call(home, locator="UserWideCacheLocator"):
        """Permissions do not bind root, so numba is told to pass over the package's folder."""
        script = "from mnc.core.caller import call; print(call(), len(call.stats.cache_hits))"
        places = {"HOME": tmp_path / home, "XDG_CACHE_HOME": None, "NUMBA_CACHE_DIR": None}
        return python(
            script, tmp_path, PYTHONPATH=tmp_path, NUMBA_CACHE_LOCATOR_CLASSES=locator, **places
        )

    assert [call("early"), call("early")] == [["1", "0"], ["1", "1"]]
    block = copy / "core" / "jit" / "block.py"
    block.write_text(block.read_text().replace("1", "2"))
    assert call("early") == ["2", "0"]
    assert call(block) == ["2", "0"]  # nowhere to write at all
    assert call("administrator", locator=None) == ["2", "0"]
    assert call("student") == ["2", "1"]


def test_a_lesson_and_the_warming_may_compile_one_kernel_at_once(tmp_path):
    script = """
        import numpy as np
        from mnc.core.jit.union_find import union
        print(union(np.full(3, -1), 0, 1), len(union.stats.cache_hits))
    """
    with ThreadPoolExecutor() as pool:
        both = [pool.submit(python, script, tmp_path, NUMBA_CACHE_DIR=tmp_path) for _ in range(2)]
    assert [run.result()[0] for run in both] == ["2", "2"]
    assert python(script, tmp_path, NUMBA_CACHE_DIR=tmp_path) == ["2", "1"]


def test_compiling_is_announced_in_a_notebook_and_then_cleared(tmp_path, monkeypatch):
    import nbformat
    from nbclient import NotebookClient

    monkeypatch.setenv("MNC_QUIET", "0")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    source = "import mnc.core.meter; mnc.core.meter.DELAY_SECONDS = 0\n"
    source += "_ = mnc.models.largest_component_binomial(5, p=0.5, runs=1)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    shown = []

    class Watched(NotebookClient):
        def process_message(self, message, cell, index):
            shown.append(message["content"].get("data", {}).get("text/plain"))
            return super().process_message(message, cell, index)

    Watched(notebook, timeout=300).execute()
    assert "Compiling for this machine, once…" in str(shown)
    assert "Compiling" not in str(notebook)
