"""What a cell's code reads and defines, without running it."""

import ast
import functools
import re
import warnings

from IPython.core.inputtransformer2 import TransformerManager

from mnc.core.errors import InputError

_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@functools.lru_cache(2048)
def parse(source: str) -> ast.Module:
    """Parse a cell, magics included, with its lines numbered as in the notebook."""
    # The first line stops IPython from dropping blank lines, and from hiding a %%time cell's code.
    text = "pass\n" + re.sub(r"\A\s*?%%time\b", "#", source)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(TransformerManager().transform_cell(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError, RuntimeError) as error:
        if source.lstrip().startswith("%%"):
            return ast.parse("")
        raise InputError(
            f"{opening(source)} is not valid Python, in the key or in its student edition: "
            f"{getattr(error, 'msg', error)}."
        ) from None
    del tree.body[0]
    return ast.increment_lineno(tree, -1)


def parsed(source: str) -> ast.Module | None:
    """Parse a student's cell, which may be anything."""
    try:
        return parse(source)
    except (InputError, RecursionError):
        return None


def mentioned(tree: ast.AST) -> set[str]:
    """Return every name in the code."""
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def bound(tree: ast.AST | None, *, inner: bool = False) -> set[str]:
    """Return the names that the code gives a value; with `inner`, also those inside functions."""
    names, nodes = set(), [tree] if tree else []
    while nodes:
        match node := nodes.pop():
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
        if inner or not isinstance(node, (ast.FunctionDef, ast.ClassDef, *_SCOPES)):
            nodes += ast.iter_child_nodes(node)
    return names


def opening(source: str) -> str:
    """Name a cell in a message."""
    return f"The cell that starts {source[:40]!r}"
