"""Starts JupyterLab on a student's folder."""

import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mnc.course.folders import pin_data_folders
from mnc.course.stills import SAVE_HOOK
from mnc.course.warming import warm_in_background

ANNOUNCEMENTS = "@jupyterlab/apputils-extension:announcements"
STYLE = Path(__file__).parent / "templates" / "lab"


def start_lab(folder: Path, options: Sequence[str] = ()) -> None:
    """Serve the folder on this machine only, behind Jupyter's token, until interrupted."""
    from jupyterlab.labapp import LabApp

    settings = {
        "--ServerApp.root_dir": folder.resolve(),
        "--ip": "127.0.0.1",
        "--LabApp.default_url": "/lab/tree/00-start-here.ipynb",
        "--ContentsManager.pre_save_hook": SAVE_HOOK,
        "--LabApp.extension_manager": "readonly",  # A lab may have no internet.
    }
    given = {option.partition("=")[0] for option in options}
    arguments = [f"{name}={value}" for name, value in settings.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        arguments.append("--allow-root")
    pin_data_folders()
    warm_in_background()
    web: dict[str, Any] = {"page_config_hook": _without_pop_ups}
    if not given & {"--custom-css", "--LabApp.custom_css"}:  # which ask for the user's own
        arguments.append("--custom-css")
        web["static_custom_path"] = [str(STYLE)]
    server = {"tornado_settings": web, "terminado_settings": _terminal_with_mnc()}
    LabApp.serverapp_config = LabApp.serverapp_config | server
    LabApp.launch_instance(argv=[*arguments, *options])


def _terminal_with_mnc() -> dict[str, Any]:
    """Put this environment's commands on the path, as activating it would."""
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    # Left to itself, Jupyter may start a login shell, which sets the path anew.
    return {} if os.name == "nt" else {"shell_command": [os.environ.get("SHELL") or "sh"]}


def _without_pop_ups(_handler: Any, page: dict[str, Any]) -> dict[str, Any]:
    """Drop the plugin for news and updates, which asks its question whatever the options say."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), ANNOUNCEMENTS]}
