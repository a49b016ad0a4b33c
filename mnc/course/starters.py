"""Tells starter code from an attempt at an answer."""

import dis
import sys
from types import FunctionType
from typing import Any

# All that starter code does: `...`, `result = ...` and `return result`.
_IDLE_STEPS = ("RESUME", "NOP", "LOAD_CONST", "LOAD_FAST", "STORE_FAST", "POP_TOP", "RETURN")


def is_starter(answer: Any) -> bool:
    """Whether this is what was handed out: ``...``, or a function or container of nothing else."""
    if isinstance(answer, FunctionType):
        constants = (
            c is None or c is ... or c is answer.__doc__ for c in answer.__code__.co_consts
        )
        steps = list(dis.get_instructions(answer))
        arguments = answer.__code__.co_varnames[: answer.__code__.co_argcount]
        return all(constants) and all(
            step.opname.startswith(_IDLE_STEPS) and step.argval not in arguments for step in steps
        )
    entries = entries_of(answer).values()
    return all(map(is_starter, entries)) if entries else answer is ...


def entries_of(answer: Any) -> dict[Any, Any]:
    """Return what a container holds, by index or key."""
    if isinstance(answer, list | tuple):
        return dict(enumerate(answer))
    pd = sys.modules.get("pandas")  # Loading it would add a third to the time for marking.
    if pd and isinstance(answer, pd.Series) and answer.dtype != object:
        return {}  # It holds numbers, perhaps very many, and cannot hold `...`.
    if pd and isinstance(answer, pd.Series | pd.DataFrame):
        return dict(answer.items())
    return answer if isinstance(answer, dict) else {}
