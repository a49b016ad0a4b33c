"""The part of marking that runs inside a submission's kernel.

Verdicts go to a file, a line at a time. So nothing that a notebook prints can pass for one, and
they outlive a kernel that dies.
"""

import builtins
import contextlib
import json
import random
import sys
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np
from IPython import get_ipython

import mnc.course
from mnc.course import _checking
from mnc.course._checking import Verdict, verdict_of

MAX_FILE_BYTES = 10**9
MAX_CHARACTERS = 10_000
_STUBS = {
    next(c for c in compile(stub, "", "exec").co_consts if isinstance(c, CodeType)).co_code
    for stub in ("def f():\n ...", "def f():\n 'A docstring.'\n ...")
}


class Examiner:
    """Judges a notebook's answers with the key's own checks, whatever became of its copies."""

    def __init__(self, log: str, imports: list[str], parts: list[str]) -> None:
        self._log, self._imports, self._shell = log, imports, get_ipython()
        self._judges = {name: _checking.checks(name.partition(".")[0])[name] for name in parts}
        self._plain_check = _checking.check
        # Students may rename an answer in their own call, so that call counts too.
        mnc.course.check = self.check
        # These would end the kernel a moment later, and the next cell would take the blame.
        self._shell.ask_exit = self._shell.kernel.do_shutdown = lambda *_, **__: sys.exit()
        self._shell.events.register("post_run_cell", _tidy)
        for statement in imports:  # Now, so that they take none of the student's time.
            if not Path(f"{statement.split()[1]}.py").exists():
                with contextlib.suppress(ImportError):
                    exec(statement, {})
        # The student's own modules come where Jupyter has them: before the installed ones.
        installed = (i for i, folder in enumerate(sys.path) if folder.endswith("-packages"))
        sys.path.insert(next(installed, 0), "")
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002 (the generator that an unseeded answer may use)
        if sys.platform != "win32":
            import resource

            with contextlib.suppress(ValueError):  # The limit is lower already.
                resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))

    def check(self, problem: str, *answers: Any) -> Verdict:
        """Stand in for `mnc.course.check`, and keep the verdict."""
        if problem not in self._judges:
            return self._plain_check(problem, *answers)
        self._record(problem, "unfinished")
        verdict = verdict_of(problem, self._judges[problem], answers)
        is_open = verdict.status == "open"
        self._record(
            problem, verdict.status, "\n".join(map(str, answers)) if is_open else verdict.message
        )
        return verdict

    def judge(self, part: str, kind: str, code: str, reads: list[str]) -> None:
        """Run a part's original code on a copy of the notebook's names."""
        self._record(part, "unfinished")
        names = dict(self._shell.user_ns)
        if kind == "check":
            names["check"] = self.check
        else:
            # The tests need their own `len` and `np`, whatever the student calls by those names.
            names = {name: value for name, value in names.items() if not hasattr(builtins, name)}
            for statement in self._imports:
                exec(statement, names)
        try:
            exec(code, names)
        except (Exception, SystemExit) as error:
            missing = isinstance(error, NameError) and error.name in reads
            blank = any(_is_starter(names.get(name)) for name in reads)
            if missing or blank or isinstance(error, NotImplementedError):
                self._record(part, "not attempted")
            elif isinstance(error, AssertionError):
                self._record(part, "wrong", str(error) or "A test failed.")
            else:
                self._record(part, "wrong", f"The tests met {type(error).__name__}: {error}")
        else:
            if kind == "tests":
                self._record(part, "correct")

    def _record(self, part: str, status: str, message: str = "") -> None:
        with open(self._log, "a", encoding="ascii") as log:
            log.write(json.dumps([part, status, message[:MAX_CHARACTERS]]) + "\n")


def _is_starter(value: Any) -> bool:
    code = getattr(value, "__code__", None)
    if isinstance(code, CodeType):
        return code.co_code in _STUBS and set(code.co_consts) <= {None, value.__doc__}
    return value is ...


def _tidy(_result: Any) -> None:
    """Close a cell's figures undrawn, and free IPython's copy of all that it printed."""
    getattr(get_ipython().history_manager, "outputs", {}).clear()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
