"""Gives one notice to each notebook cell whose results rest on a stand-in.

A statement rests on one if it loads one, or reads a name that rests on one. So then do the names
that it assigns or changes, until a statement that does not assigns them again.
"""

import ast
import dis
import functools
import sys
import traceback
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from mnc.core.meter import notebook_shell
from mnc.core.notices import notice

STAND_IN_NOTICE = "STAND-IN DATA"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def announce(text: str) -> None:
    """Show a stand-in's notice, and in a notebook follow the stand-in from here on."""
    if shell := notebook_shell():
        _tracker(shell).loaded(text)
    notice(text)


class Tracker:
    """Knows which of a kernel's names rest on a stand-in, and the notice of each."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._resting: dict[str, str] = {}
        self._loads: dict[int, str] = {}  # by line of the running cell
        self._marked = False
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)
        shell.display_pub.register_hook(self._drop_repeats)

    def loaded(self, text: str) -> None:
        """Note which line of the running cell led to a stand-in."""
        stack = traceback.walk_stack(sys._getframe())
        lines = [line for frame, line in stack if frame.f_globals is self._shell.user_global_ns]
        if lines:
            self._loads[lines[-1]] = text

    def _before(self, info: Any) -> None:
        self._loads, self._marked = {}, False
        if text := self._follow(info.raw_cell, dict(self._resting)):
            notice(text)

    def _after(self, result: Any) -> None:
        if result is not None and result.info is not None:
            before = dict(self._resting)
            self._follow(result.info.raw_cell, self._resting)
            if not result.success:  # The lines that would have cleared a name may not have run.
                self._resting |= before

    def _drop_repeats(self, message: dict[str, Any]) -> dict[str, Any] | None:
        if not message["content"].get("data", {}).get("text/plain", "").startswith(STAND_IN_NOTICE):
            return message
        repeated, self._marked = self._marked, True
        return None if repeated else message

    def _follow(self, cell: str, resting: dict[str, str]) -> str | None:
        """Update `resting` as the cell's statements would, and return the cell's notice."""
        found = None
        read_by: dict[str, list[str]] = {}  # for the cell's functions, which do not exist yet
        for statement, code in self._statements(cell):
            reads, writes = self._names(code)
            reads += [inner for name in reads for inner in read_by.get(name, ())]
            if isinstance(statement, _DEFINITIONS):
                read_by[statement.name] = reads
            lines = range(statement.lineno, (statement.end_lineno or 0) + 1)
            texts = [resting[name] for name in reads if name in resting]
            texts += [text for line, text in self._loads.items() if line in lines]
            for name in writes:
                resting.pop(name, None)
            if texts and not isinstance(statement, _DEFINITIONS):
                found = found or texts[0]
                for name in writes | set(_changed(statement)):
                    if not isinstance(self._shell.user_ns.get(name), ModuleType):
                        resting[name] = texts[0]
        return found

    def _statements(self, cell: str) -> list[tuple[ast.stmt, CodeType]]:
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        try:
            body = ast.parse(self._shell.transform_cell(cell)).body
            return [(s, compile(ast.Module([s], []), "<cell>", "exec", flags)) for s in body]
        except (SyntaxError, ValueError):  # IPython reports it, and runs nothing.
            return []

    def _names(self, code: CodeType) -> tuple[list[str], set[str]]:
        """Return the names read before they are assigned, also by the notebook's own functions."""
        reads: list[str] = []
        writes: set[str] = set()

        def scan(code: CodeType) -> None:
            for step in dis.get_instructions(code):
                name = step.argval
                if isinstance(name, CodeType):
                    scan(name)
                elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                    writes.add(name)
                elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and name not in (*reads, *writes):
                    reads.append(name)
                    value = self._shell.user_ns.get(name)
                    if isinstance(value, FunctionType) and value.__module__ == "__main__":
                        scan(value.__code__)

        scan(code)
        return reads, writes


def _changed(statement: ast.stmt) -> Iterator[str]:
    """Yield the names changed in place, as by ``x[key] = ...`` or ``x.append(...)``."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target: ast.AST = node.value.func
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            target = node
        else:
            continue
        root = target
        while isinstance(root, ast.Attribute | ast.Subscript):
            root = root.value
        if isinstance(root, ast.Name) and root is not target:
            yield root.id


_tracker = functools.cache(Tracker)
