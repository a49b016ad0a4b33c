"""The peak memory of a command, for benchmarks and tests alike. Needs Linux or macOS.

A process's `ru_maxrss` starts at its parent's, so a large caller would measure itself. This file
therefore runs as a small process between the caller and the command.
"""

import json
import resource
import subprocess
import sys
import time
from typing import NamedTuple


class Measured(NamedTuple):
    output: str
    status: int
    seconds: float
    peak_bytes: int


def measure(command, **options) -> Measured:
    """Run a command. The time is wall time, and the peak is that of its largest process."""
    between = [sys.executable, __file__, *map(str, command)]
    return Measured(*json.loads(subprocess.check_output(between, **options)))


def measure_python(code: str, *arguments) -> Measured:
    """Run Python code that must succeed."""
    measured = measure([sys.executable, "-c", code, *arguments])
    if measured.status:
        raise subprocess.CalledProcessError(measured.status, code)
    return measured


if __name__ == "__main__":
    start = time.perf_counter()
    done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, errors="replace")
    seconds, unit = time.perf_counter() - start, 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit
    print(json.dumps([done.stdout, done.returncode, seconds, peak]))
