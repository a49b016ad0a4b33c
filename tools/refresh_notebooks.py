"""Runs notebooks on the real data and saves their outputs in the form that is committed."""

import base64
import io
import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from mnc import datasets
from mnc.core.files import write
from mnc.core.settings import bundled
from mnc.course.editions import as_file
from mnc.course.stills import keep_stills

# Nothing that depends on the machine, such as Python's version.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


LARGE_PICTURE = 70_000


def _with_palette(png: str) -> str:
    """Shrink a picture to about a third, by keeping 256 colours."""
    picture, stream = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
    smaller = picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    smaller.save(stream, "png", optimize=True)
    return base64.b64encode(stream.getvalue()).decode()


def refresh(path: Path) -> None:
    """Run one notebook, and save it only if every cell succeeds on real data."""
    notebook, start = nbformat.read(path, 4), time.perf_counter()
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    keep_stills(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    if datasets.STAND_IN_NOTICE in str(outputs):
        sys.exit(f"{path.name} ran on a stand-in, so it was not saved. Run `mnc fetch` first.")
    for data in (output.get("data", {}) for output in outputs):
        if len(data.get("image/png", "")) > LARGE_PICTURE:
            data["image/png"] = _with_palette(data["image/png"])
    write(path, as_file(notebook), replace=True)
    print(f"{time.perf_counter() - start:5.0f} s {path.stat().st_size / 1e6:5.1f} MB  {path}")


if __name__ == "__main__":
    os.environ["MNC_QUIET"] = "1"
    os.environ.pop("MNC_FULL", None)
    chosen = [Path(name) for name in sys.argv[1:]]
    for notebook_path in chosen or sorted(bundled("notebooks").rglob("*.ipynb")):
        if ".ipynb_checkpoints" not in notebook_path.parts:
            refresh(notebook_path)
