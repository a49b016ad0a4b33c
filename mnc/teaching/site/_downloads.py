"""The notebooks that the pages offer, each of which works alone."""

import copy
import re

import nbformat

from mnc.core.errors import InputError
from mnc.course.editions import as_file

NOTEBOOK_LINK = re.compile(r"\[([^][]*)\]\((?!\w+:)[^()]*\.ipynb(?:#[^()]*)?\)")
# Without a shell, an address needs no quoting that differs between systems.
INSTALL = """\
# Installs mnc where it is missing, as on Colab. Elsewhere it does nothing.
import importlib.util
import subprocess
import sys

if importlib.util.find_spec("mnc") is None:
    print("Installing mnc. This takes a minute or two.")
    command = [sys.executable, "-m", "pip", "install", "--quiet", {spec!r}]
    pip = subprocess.run(command, capture_output=True, text=True)
    if pip.returncode:
        raise RuntimeError(f"mnc could not be installed:\\n{{pip.stderr}}")
    importlib.invalidate_caches()"""


def download(notebook: nbformat.NotebookNode, install: str | None) -> bytes:
    """Return a notebook's file with no outputs, and no links to the notebooks that it has left."""
    alone = copy.deepcopy(notebook)
    for cell in alone.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        else:
            cell.source = NOTEBOOK_LINK.sub(r"\1", cell.source)
    if install is not None:
        source = INSTALL.format(spec=_checked(install))
        alone.cells.insert(0, nbformat.v4.new_code_cell(source, id="install-mnc"))
    return as_file(alone)


def _checked(spec: str) -> str:
    # A bare name would fetch whatever a public index has under it.
    if not re.match(r"(mnc\s*@\s*)?([\w+]+://|/|[A-Za-z]:[\\/])", spec.strip()):
        raise InputError(
            f"--install takes an address that your students' pip can reach, not {spec!r}. Give "
            "the web address or full path of a wheel, or git+ and the address of a repository."
        )
    return spec.strip()
