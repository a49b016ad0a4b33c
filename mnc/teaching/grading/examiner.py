"""The part of marking that runs inside a submission's kernel.

Verdicts go to a file, a line at a time. So nothing that a notebook prints can pass for one, and
they outlive a kernel that dies.
"""

import ast
import builtins
import contextlib
import gc
import importlib
import io
import json
import math
import numbers
import random
import sys
import traceback
import warnings
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, cast

import numpy as np
from IPython import get_ipython

import mnc.course
from mnc.course import seeds
from mnc.course.starters import is_starter

MAX_FILE_BYTES = 10**9
MAX_CHARACTERS = 100_000
TESTS, FAILED = "<tests>", "A test failed."


class Examiner:
    """Judges a notebook's answers with the key's own checks, whatever became of its copies."""

    def __init__(self, log: str, imports: list[str], parts: list[str], seed: int) -> None:
        seeds.fix_for_marking(seed)
        self._log, self._imports, self._shell = log, imports, get_ipython()
        self._judges = {name: _checking().checks(name.partition(".")[0])[name] for name in parts}
        self._protected: dict[str, Any] = {}
        # Students may rename an answer in their own call, so that call counts too.
        mnc.course.check = self.check
        # These would end the kernel a moment later, and the next cell would take the blame.
        self._shell.ask_exit = self._shell.kernel.do_shutdown = lambda *_, **__: sys.exit()
        self._shell.events.register("post_run_cell", _tidy)
        for statement in imports:  # Now, so that they take none of the student's time.
            if not Path(f"{statement.split()[1]}.py").exists():
                with contextlib.suppress(ImportError):
                    exec(statement, {})
        gc.freeze()  # The kernel starts with the collector off, and modules are never garbage.
        gc.enable()
        # The student's own modules come where Jupyter has them: before the installed ones.
        installed = (i for i, folder in enumerate(sys.path) if folder.endswith("-packages"))
        sys.path.insert(next(installed, 0), "")
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002 (the generator that an unseeded answer may use)
        if sys.platform != "win32":
            import resource

            with contextlib.suppress(ValueError):  # The limit is lower already.
                resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))

    def check(self, problem: str, *answers: Any) -> "mnc.course.Verdict":
        """Stand in for `mnc.course.check`, and keep the verdict."""
        if problem not in self._judges:
            return _checking().check(problem, *answers)
        self._record(problem, "unfinished")
        verdict = _checking().verdict_of(problem, self._judges[problem], answers)
        is_open = verdict.status == "open"
        self._record(
            problem, verdict.status, "\n".join(map(str, answers)) if is_open else verdict.message
        )
        return verdict

    def protect(self, names: list[str]) -> None:
        """Keep what the key's own code has just defined."""
        self._protected |= {n: self._shell.user_ns[n] for n in names if n in self._shell.user_ns}

    def restore(self, names: Iterable[str]) -> dict[str, Any]:
        """Put back the key's values of these names, and of those that its functions use.

        Return the student's values.
        """
        wanted, theirs = set(names), dict[str, Any]()
        while name := next(iter(wanted & self._protected.keys() - theirs.keys()), ""):
            value = self._protected[name]
            theirs[name], self._shell.user_ns[name] = self._shell.user_ns.get(name, value), value
            if isinstance(value, FunctionType) and value.__globals__ is self._shell.user_ns:
                wanted |= set(value.__code__.co_names)
        return theirs

    def judge(self, part: dict[str, Any], reads: list[str], protect: bool, share: bool) -> None:
        """Run a part's original code on a copy of the notebook's names.

        With `share`, later cells see what it defines, as under nbgrader.
        """
        self._record(part["name"], "unfinished")
        theirs = self.restore(reads if protect else [])
        names = dict(self._shell.user_ns)
        if part["kind"] == "check":
            names["check"] = self.check
        else:
            # The tests need their own `len` and `np`, whatever the student calls by those names.
            names = {name: value for name, value in names.items() if not hasattr(builtins, name)}
            for statement in self._imports:
                with contextlib.suppress(ImportError):  # It may be the student's own module.
                    exec(statement, names)
        before = dict(names)
        try:
            verdict = _verdict(part, names)
        except (Exception, SystemExit) as error:
            verdict = _failure(error, reads, names)
        finally:
            self._shell.user_ns.update(theirs)
        if share:
            self._shell.user_ns.update({n: v for n, v in names.items() if v is not before.get(n)})
        if verdict:
            self._record(part["name"], *verdict)

    def _record(
        self, part: str, status: str, message: str = "", detail: str = "", share: float = 0
    ) -> None:
        with open(self._log, "a", encoding="ascii") as log:
            texts = message[:MAX_CHARACTERS], detail[:MAX_CHARACTERS]
            log.write(json.dumps([part, status, *texts, share]) + "\n")


def _checking() -> ModuleType:
    """Load the course's checks. They need pandas, which most keys can do without."""
    return importlib.import_module("mnc.course.checking")


def _verdict(part: dict[str, Any], names: dict[str, Any]) -> tuple[Any, ...]:
    """Run the code. The course's `check` records its own verdict."""
    tree, errors = ast.parse(part["code"]), io.StringIO()
    last = cast(ast.Expr, tree.body.pop()).value if part["scored"] else ast.Constant(None)
    with contextlib.redirect_stderr(errors), warnings.catch_warnings():
        warnings.showwarning = lambda *_, **__: None
        exec(compile(tree, TESTS, "exec"), names)
        score = eval(compile(ast.unparse(last), TESTS, "eval"), names)
    if part["kind"] == "check":
        return ()
    if part["nbgrader"] and errors.getvalue():
        return "wrong", "The tests wrote to the error stream.", errors.getvalue()
    if isinstance(score, bool | np.bool_):
        return ("correct",) if score else ("wrong", FAILED)
    if not isinstance(score, numbers.Real | Decimal) or math.isclose(score, part["points"]):
        return ("correct",)
    if not 0 <= float(score) <= part["points"]:
        return "not run", f"The tests gave a score outside 0 to {part['points']:g}.", f"{score}"
    return ("partly", "", "", float(score) / part["points"]) if score else ("wrong", FAILED)


def _failure(error: BaseException, reads: list[str], names: dict[str, Any]) -> tuple[str, ...]:
    """Only what the key's author wrote for students is a message. The rest may quote a test."""
    missing = isinstance(error, NameError) and error.name in reads
    blank = any(is_starter(names.get(name)) for name in reads)
    if missing or blank or isinstance(error, NotImplementedError):
        return "not attempted", "", f"{error}." if missing else ""
    if not isinstance(error, AssertionError):
        return "wrong", f"The tests met {type(error).__name__}.", str(error)
    if traceback.extract_tb(error.__traceback__)[-1].filename == TESTS:
        return "wrong", str(error) or FAILED
    return "wrong", FAILED, str(error)


def _tidy(_result: Any) -> None:
    """Close a cell's figures undrawn, and free IPython's copy of all that it printed."""
    getattr(get_ipython().history_manager, "outputs", {}).clear()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
