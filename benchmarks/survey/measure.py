"""CPU time and peak memory of a call or a command, each in a process of its own. Needs Linux."""

import contextlib
import gc
import multiprocessing
import re
import resource
import runpy
import signal
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import mnc
from mnc.core.notices import collect_notices

MAX_BYTES = 10 * 2**30
measure = runpy.run_path(str(Path(__file__).parents[1] / "peak_memory.py"))["measure"]


class Cost(NamedTuple):
    seconds: float = float("nan")
    megabytes: float = float("nan")
    remark: str = ""


def _megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def _timed(prepare, inputs, limit):
    try:
        with collect_notices(), contextlib.redirect_stdout(None):
            call = prepare(inputs)
            Path("/proc/self/clear_refs").write_text("5")  # resets the peak
            before, start = _megabytes("VmRSS"), time.process_time()
            signal.setitimer(signal.ITIMER_PROF, limit)  # ends the process, even inside a kernel
            call()
            return Cost(time.process_time() - start, _megabytes("VmHWM") - before)
    except mnc.InputError as error:
        return Cost(remark=f"refused: {str(error)[:70]}")
    except Exception as error:
        return Cost(remark=f"FAILED: {error!r:.150}")
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def calls(prepare, series, limit):
    """Return the cost of a call on each input in turn, until one passes the limit."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def child():
        resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
        gc.freeze()  # or collections would walk, and so copy, the parent's whole heap
        for inputs in series:
            sender.send(_timed(prepare, inputs, limit))

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    sender.close()
    process.join()
    costs = []
    for _ in series:
        try:
            costs.append(receiver.recv())
        except EOFError:
            late = process.exitcode == -signal.SIGPROF
            costs.append(Cost(remark=f"over {limit:g} s" if late else "FAILED: it crashed"))
    return costs


def command(words, folder):
    """Return the wall time of a command, and the peak memory of its largest process."""
    measured = measure(words, cwd=folder, stderr=subprocess.DEVNULL)
    return Cost(measured.seconds, measured.peak_bytes / 2**20, "FAILED" * bool(measured.status))
