"""A Jupyter kernel that is kept within limits of time and memory, and leaves nothing running."""

import contextlib
import os
import queue
import re
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from mnc.core.errors import InputError
from mnc.teaching.grading.forking import ForkingProvisioner

FORKS = sys.platform == "linux"
POLL_SECONDS = 0.2
CENSUS_SECONDS = 1
START_SECONDS = 180
GRACE_SECONDS = 3  # between an interrupt and a kill
CELLS_PER_NOTEBOOK = 5
LEAST_SHARE = 0.1  # of a core; a kernel that uses less is taken to be waiting
MAX_SOCKET_FOLDER = 95  # bytes; macOS allows 103 for the socket's whole path
# Nobody debugs here. The debugger, and collecting garbage during imports, are a good part of a
# kernel's start. The examiner turns the collector on again.
LAUNCH = (
    "import gc, sys; gc.disable(); sys.modules['debugpy'] = None\n"
    "from ipykernel.kernelapp import launch_new_instance; launch_new_instance()"
)
SETTINGS = {
    "MNC_NO_STAND_INS": "1",
    "MNC_QUIET": "1",
    "MNC_FULL": "",
    "NBGRADER_EXECUTION": "autograde",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    # A forgotten `!pip install` must not change the packages under everybody else.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
    # One core each, so that a notebook's time does not depend on its neighbours.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
}


@dataclass(frozen=True)
class Limits:
    """What one notebook may use."""

    cell_seconds: float
    gigabytes: float

    @property
    def notebook_seconds(self) -> float:
        """The time for all its cells together."""
        return CELLS_PER_NOTEBOOK * self.cell_seconds


class Cancelled(Exception):
    """The whole run is being stopped."""


class Kernel:
    """A kernel of this Python, working in `scratch`/work. Nobody listens to what it prints."""

    def __init__(self, scratch: Path, limits: Limits, cancel: threading.Event) -> None:
        self._scratch, self._limits, self._cancel = scratch, limits, cancel
        self._family: set[psutil.Process] = set()
        self.alive = False
        self.seconds = 0.0  # charged for the last cell

    def start(self, setup: str) -> None:
        """Start afresh, and run some code of ours."""
        for folder in ("work", "temp"):
            (self._scratch / folder).mkdir(parents=True, exist_ok=True)
        self._manager = KernelManager(
            # With no folders to search, "python3" is this interpreter and not one of the user's.
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(self._scratch / "kernel.json"),
        )
        command = [sys.executable, "-P", "-c", LAUNCH, "-f", "{connection_file}"]
        self._manager.kernel_spec.argv = command  # type: ignore[union-attr]
        if FORKS:
            self._manager.provisioner = ForkingProvisioner(
                kernel_spec=self._manager.kernel_spec, parent=self._manager
            )
        # Kernels that start together can race for a TCP port, which a socket file avoids.
        if sys.platform != "win32" and len(bytes(self._scratch)) < MAX_SOCKET_FOLDER:
            self._manager.transport, self._manager.ip = "ipc", str(self._scratch / "k")
        self._manager.start_kernel(
            cwd=str(self._scratch / "work"),
            env=self._environment(),
            # A student's numpy.py must not be imported while the kernel starts.
            extra_arguments=["--HistoryManager.enabled=False", "--IPKernelApp.ignore_cwd=True"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._client = self._manager.blocking_client()
        self.alive = True
        self._client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        self._process = psutil.Process(self._manager.provisioner.pid)  # type: ignore[union-attr]
        self._census()
        if trouble := self.run(setup, START_SECONDS):
            raise InputError(f"A kernel for marking did not start: it {trouble}")

    def run(self, code: str, seconds: float) -> str:
        """Run a cell. Return what went wrong, as the end of a sentence, or else nothing."""
        request = self._client.execute(code, allow_stdin=False, stop_on_error=False)
        self.seconds = 0
        trouble = self._wait(request, seconds)
        if trouble is not None:
            return trouble
        self._manager.interrupt_kernel()
        if self._wait(request, self.seconds + GRACE_SECONDS) is None:
            self.stop()
        return f"was stopped at the time limit, after {seconds:.0f} s."

    def stop(self) -> None:
        """End the kernel, and every process that it was seen to start."""
        if not self.alive:
            return
        self.alive = False
        self._census()
        self._client.stop_channels()
        self._manager.shutdown_kernel(now=True)
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _wait(self, request: str, seconds: float) -> str | None:
        """Return as `run` does, or None if the cell is still running."""
        wall, cpu = time.monotonic(), self._measure()[1]
        while self.seconds < seconds:
            if self._cancel.is_set():
                raise Cancelled
            try:
                reply = self._client.get_shell_msg(timeout=POLL_SECONDS)
            except queue.Empty:
                reply = None
            now, (gigabytes, cpu_now) = time.monotonic(), self._measure()
            self.seconds += charge(now - wall, cpu_now - cpu)
            wall, cpu = now, cpu_now
            # Even after a reply, or the next cell would take the blame.
            if gigabytes > self._limits.gigabytes:
                self.stop()
                return f"was stopped at the memory limit of {self._limits.gigabytes:g} GB."
            if reply and reply["parent_header"].get("msg_id") == request:
                return _trouble(reply["content"])
            if not self._manager.is_alive():
                self.stop()
                return "crashed the kernel."
        return None

    def _census(self) -> None:
        """Note the kernel's children. This reads the whole process table, so it is done seldom."""
        with contextlib.suppress(psutil.Error):
            self._family |= {self._process, *self._process.children(recursive=True)}
        self._family = {process for process in self._family if process.is_running()}
        self._next_census = time.monotonic() + CENSUS_SECONDS

    def _measure(self) -> tuple[float, float]:
        """Add up the gigabytes and CPU seconds of the kernel and its children."""
        if time.monotonic() > self._next_census:
            self._census()
        memory = cpu = 0.0
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                memory += process.memory_info().rss / 1e9
                cpu += sum(process.cpu_times()[:2])
        return memory, cpu

    def _environment(self) -> dict[str, str]:
        own = dict.fromkeys(("TMPDIR", "TEMP", "TMP", "IPYTHONDIR"), str(self._scratch / "temp"))
        return {**os.environ, **SETTINGS, **own}


def charge(wall: float, cpu: float) -> float:
    """Count the time of a kernel that waits, but not that of one that is queueing for a core."""
    return wall if cpu < LEAST_SHARE * wall else min(wall, cpu)


def _trouble(reply: dict[str, str]) -> str:
    if reply["status"] == "ok":
        return ""
    name, message = reply.get("ename", "an error"), reply.get("evalue", "").partition("\n")[0]
    if name == "StdinNotImplementedError":
        return "asked for input, which nobody can type during marking."
    if name == "SystemExit":
        return "called exit()."
    if name.endswith("IncompleteInputError"):  # Python 3.13's private kind of SyntaxError
        name = "SyntaxError"
    message = re.sub(r"\(\d+\.py, ", "(", message)  # IPython's name for the cell
    return f"raised {name}: {message[:200]}".rstrip(": .") + "."
