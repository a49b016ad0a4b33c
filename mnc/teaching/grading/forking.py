"""Starts kernels as copies of one process that has done the imports, which are most of their cost.

That process runs no student's code, so every copy starts clean. It is for Linux: Windows cannot
fork, and macOS's system libraries do not survive it.
"""

import atexit
import contextlib
import gc
import importlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from typing import Any

import psutil
from jupyter_client.provisioning import LocalProvisioner

from mnc.core.errors import InputError

# Only libraries that bear a fork, and so not whatever a key imports.
PRELOADED = ("ipykernel.kernelapp", "ipykernel.debugger", "igraph", "numpy.random", "pandas")
SERVE = (
    "import gc, sys; gc.disable(); sys.modules['debugpy'] = None\n"
    f"from {__name__} import serve; serve()"
)


class ForkingProvisioner(LocalProvisioner):
    """Jupyter's way to run a local kernel, with another way to start it."""

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> Any:
        """Start the kernel in a process group of its own."""
        self.pid = self.pgid = _original.copy(cmd[cmd.index("-f") :], kwargs["cwd"], kwargs["env"])
        self.process = _Copy(self.pid)  # type: ignore[assignment]
        return self.connection_info


class _Original:
    """The process that is copied. It starts when first needed, and ends with this one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: Any = None

    def copy(self, arguments: list[str], folder: str, environment: dict[str, str]) -> int:
        with self._lock:
            if not self._process or self._process.poll() is not None:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", SERVE],
                    env=environment,
                    cwd="/",
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    text=True,
                    start_new_session=True,  # Ctrl-C is for the marker.
                )
                atexit.register(self._process.communicate)
            print(
                json.dumps([arguments, folder, environment]), file=self._process.stdin, flush=True
            )
            if not (pid := self._process.stdout.readline()):
                raise InputError("A kernel for marking did not start. Install mnc again.")
            return int(pid)


class _Copy:
    """What Jupyter uses of a `Popen`, for a process that is not our child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)

    def poll(self) -> int | None:
        return None if self._process.is_running() else 0

    wait = poll  # Jupyter waits only once `poll` says that it has ended.

    def send_signal(self, number: int) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            self._process.send_signal(number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)


_original = _Original()


def serve() -> None:
    """Answer each line of input with the id of a new kernel's process."""
    with contextlib.redirect_stdout(sys.stderr):
        for name in PRELOADED:
            importlib.import_module(name)
    gc.freeze()
    signal.signal(signal.SIGCHLD, _reap)
    while line := sys.stdin.readline():
        if pid := os.fork():
            print(pid, flush=True)
        else:
            try:
                _become_kernel(*json.loads(line))
            finally:
                os._exit(0)


def _reap(*_: Any) -> None:
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _become_kernel(arguments: list[str], folder: str, environment: dict[str, str]) -> None:
    from ipykernel.kernelapp import launch_new_instance

    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    # With its parent's id, a kernel ends itself if the marker is killed.
    launch_new_instance([*arguments, f"--IPKernelApp.parent_handle={os.getppid()}"])
