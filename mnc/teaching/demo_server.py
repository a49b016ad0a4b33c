"""Voilà as `mnc demo` runs it: on this machine only, and all of it behind a token."""

import html
import logging
import os
import threading
import webbrowser
from pathlib import Path
from typing import Any

import zmq
from jupyter_server.base.handlers import AuthenticatedFileHandler
from jupyter_server.services.contents.largefilemanager import LargeFileManager
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager
from nbclient.exceptions import DeadKernelError
from tornado.web import HTTPError, RequestHandler
from voila.app import Voila

PICTURES = r"/voila/files/(.*\.(?i:png|jpe?g|gif|svg))"


def run_server(notebook: Path, *, port: int, browser: bool) -> None:
    """Serve a notebook until interrupted."""
    options = {
        "Voila.ip": "127.0.0.1",
        "Voila.port": port,
        "Voila.auto_token": True,
        "Voila.log_level": "WARN",
        "VoilaConfiguration.template": "mnc",
        "VoilaConfiguration.show_tracebacks": True,
        # Voilà's own file handler asks for no token.
        "VoilaConfiguration.file_denylist": ".*",
        "MappingKernelManager.kernel_manager_class": f"{__name__}._Kernel",
        "MappingKernelManager.transport_encryption": "auto" if zmq.has("curve") else "disabled",
        # A page ends its kernel as it closes. This is for a page that had no time to.
        "MappingKernelManager.cull_idle_timeout": 120,
        "MappingKernelManager.cull_interval": 30,
        # A restarted kernel would have no widgets, and the page would not know.
        "KernelRestarter.restart_limit": 0,
    }
    server = _Server.instance()
    server.wants_browser = browser
    server.initialize([str(notebook), *(f"--{name}={value}" for name, value in options.items())])
    server.log.addFilter(_is_worth_printing)
    server.start()


def _is_worth_printing(record: logging.LogRecord) -> bool:
    """Leave out of the terminal what Voilà takes for faults in the ordinary use of a demo."""
    # The browser always offers the cookie of the last demo, and the token then replaces it.
    if "expired login cookie" in record.getMessage():
        return False
    # A reload ends the kernel in the middle of a cell. If one dies by itself, its page says so.
    if record.exc_info and isinstance(record.exc_info[1], DeadKernelError):
        return False
    return "Kernel died while waiting" not in record.getMessage()


def _set_xsrf_cookie(request: RequestHandler, **_: Any) -> None:
    """Let the page end its kernel, which takes a cookie that Voilà does not set."""
    request.xsrf_token  # noqa: B018 - Tornado sets the cookie when this is read.


class _Kernel(ServerKernelManager):
    """A kernel that is always killed: one that is asked to leave in mid-cell prints a traceback.

    To ask only the idle ones would not do, since the server hears late that a cell has begun.
    """

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        # A killed kernel clears nothing away, but the server removes this folder as it ends.
        scratch = {"TMPDIR": str(Path(self.connection_file).parent)}
        await super().start_kernel(**options | {"env": options.get("env", os.environ) | scratch})

    async def shutdown_kernel(self, now: bool = False, restart: bool = False) -> None:  # type: ignore[override]
        self.stop_restarter()
        if self.provisioner:  # Even with `now`, Jupyter would interrupt it first.
            await self.provisioner.kill()
        await super().shutdown_kernel(now=True, restart=restart)


class _Pictures(AuthenticatedFileHandler):
    def get_login_url(self) -> str:
        raise HTTPError(403)  # A login page is no answer to a request for a picture.


class _Notebooks(LargeFileManager):
    def mark_trusted_cells(self, nb: Any, path: str = "") -> None:
        """Check no signature. It vouches for saved outputs, and Voilà discards them all."""


class _Server(Voila):
    wants_browser = True

    def init_settings(self) -> dict[str, Any]:
        self.voila_configuration.prelaunch_hook = _set_xsrf_cookie
        # Keep-alive pings are for proxies, and Tornado complains of their default timing.
        changes = {"contents_manager": _Notebooks(parent=self), "ws_ping_interval": 0}
        return super().init_settings() | changes

    def init_handlers(self) -> list[Any]:
        return [(PICTURES, _Pictures, {"path": self.root_dir}), *super().init_handlers()]

    def launch_browser(self) -> None:
        """Give out the address with its token, which Voilà leaves off."""
        address = self.display_url
        print(f"The demo is at {address}\nCtrl-C ends it.", flush=True)
        if self.wants_browser:
            # Other users can read a command line, so the token goes in a private file.
            page = Path(self.connection_dir, "open.html")
            page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(address)}">')
            threading.Thread(target=webbrowser.open, args=[page.as_uri(), 2], daemon=True).start()
