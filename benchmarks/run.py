"""Runs the bench_NAME.py files that are named on the command line, or all of them."""

import os
import runpy
import sys
from pathlib import Path

os.environ.update(MNC_QUIET="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
folder = Path(__file__).parent
for name in sys.argv[1:] or sorted(path.stem[6:] for path in folder.glob("bench_*.py")):
    print(f"\n## {name}\n")
    sys.argv = [name]
    runpy.run_path(str(folder / f"bench_{name}.py"), run_name="__main__")
