"""Starts JupyterLab on a student's folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from mnc.course.stills import SAVE_HOOK


def start_lab(folder: Path, options: Sequence[str] = ()) -> None:
    """Serve the folder on this machine only, behind Jupyter's token, until interrupted."""
    from jupyterlab.labapp import LabApp

    settings = {
        "--ServerApp.root_dir": folder.resolve(),
        "--ip": "127.0.0.1",
        "--LabApp.default_url": "/lab/tree/00-start-here.ipynb",
        "--ContentsManager.pre_save_hook": SAVE_HOOK,
        # A lecture needs no pop-ups, and a lab may have no internet.
        "--LabApp.news_url": None,
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager": "readonly",
    }
    given = {option.partition("=")[0] for option in options}
    arguments = [f"{name}={value}" for name, value in settings.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        arguments.append("--allow-root")
    pin_data_folders()
    LabApp.launch_instance(argv=[*arguments, *options])


def pin_data_folders() -> None:
    """Make the data's paths absolute, since a kernel starts in its notebook's folder."""
    for variable in ("MNC_DATA_DIR", "MNC_DATA_MIRROR"):
        if (value := os.environ.get(variable)) and "://" not in value:
            os.environ[variable] = str(Path(value).expanduser().absolute())
