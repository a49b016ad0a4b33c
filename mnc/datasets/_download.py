"""Brings a catalogue file into the user's cache, and checks its hash."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

import pooch
import requests

from mnc.core.errors import InputError
from mnc.core.notices import progress
from mnc.core.settings import enabled
from mnc.datasets._catalogue import File

ORIGIN = "https://raw.githubusercontent.com"
TIMEOUT_SECONDS = (5, 30)  # to connect, and between bytes


class DataUnavailable(InputError):
    """A dataset is not on this machine and could not be fetched.

    Examples
    --------
    >>> issubclass(mnc.datasets.DataUnavailable, mnc.InputError)
    True
    """


def data_dir() -> Path:
    """Return the folder that keeps downloads: ``MNC_DATA_DIR``, or the user's cache.

    It is laid out like the origin, so it can serve others as ``MNC_DATA_MIRROR``.

    Examples
    --------
    >>> mnc.datasets.data_dir().is_absolute()
    True
    """
    return Path(os.environ.get("MNC_DATA_DIR") or pooch.os_cache("mnc")).expanduser().absolute()


def _origin() -> str | Path:
    """Return the address to download from, or the folder to copy from."""
    origin = os.environ.get("MNC_DATA_MIRROR") or ORIGIN
    if origin.lower().startswith(("http://", "https://")):
        return origin.rstrip("/")
    return Path(origin).expanduser()


def at_hand(file: File) -> bool:
    """Whether the file is in the cache or in a mirror folder."""
    folders = [folder for folder in (data_dir(), _origin()) if isinstance(folder, Path)]
    return any((folder / file.path).is_file() for folder in folders)


def local_copy(file: File) -> Path:
    """Return the file's path in the cache, after fetching it if it is missing or damaged."""
    target, origin = data_dir() / file.path, _origin()
    if target.is_file() and pooch.file_hash(target) == file.sha256:
        return target
    state = f"{target.name} is {'damaged' if target.exists() else 'not'} in {data_dir()}"
    if isinstance(origin, Path) and not (origin / file.path).is_file():
        raise DataUnavailable(
            f"{state}, and the mirror folder {origin} lacks it. Correct or unset MNC_DATA_MIRROR, "
            "then run `mnc fetch`."
        )
    if isinstance(origin, str) and enabled("MNC_OFFLINE"):
        raise DataUnavailable(
            f"{state}, and MNC_OFFLINE forbids downloads. Unset it and run `mnc fetch`, "
            "or set MNC_DATA_MIRROR to a folder that has the data."
        )

    def transfer(address: str, output: str, _pooch: Any) -> None:
        os.remove(output)  # pooch's file is private, and a class must be able to share the data.
        if isinstance(origin, Path):
            shutil.copyfile(origin / file.path, output)
        else:
            _download(address, output, file)

    pooch.get_logger().setLevel("WARNING")
    try:
        # Here and not in pooch, which fails if another kernel makes the folder at the same time.
        target.parent.mkdir(parents=True, exist_ok=True)
        # pooch writes to a temporary file, and moves it into place only if the hash is right.
        pooch.retrieve(
            f"{origin}/{file.path}", file.sha256, target.name, target.parent, downloader=transfer
        )
    except requests.RequestException as error:
        status = error.response.status_code if error.response is not None else None
        cause = f"the server answered {status}" if status else "the connection failed or broke off"
        raise DataUnavailable(
            f"Could not download {target.name} from {origin}: {cause}. Check the connection and "
            "run `mnc fetch`, or set MNC_DATA_MIRROR to a folder or address that has the data."
        ) from error
    except ValueError as error:
        raise DataUnavailable(
            f"{target.name} from {origin} is not the file in the catalogue: its SHA-256 hash "
            "differs, so it was not kept. Run `mnc fetch` again, or use another MNC_DATA_MIRROR."
        ) from error
    except OSError as error:
        raise DataUnavailable(
            f"Could not store {target.name} in {data_dir()}: {error}. "
            "Set MNC_DATA_DIR to a folder that you can write to."
        ) from error
    finally:
        _remove_empty_folders(target.parent)
    return target


def _download(address: str, output: str, file: File) -> None:
    name = Path(file.path).name
    if not enabled("MNC_QUIET"):
        print(f"Downloading {name} ({file.bytes / 1e6:.1f} MB)", file=sys.stderr)
    with (
        requests.get(address, stream=True, timeout=TIMEOUT_SECONDS) as response,
        open(output, "wb") as stream,
    ):
        response.raise_for_status()
        for chunk in progress(response.iter_content(2**16), name, total=-(-file.bytes // 2**16)):
            stream.write(chunk)
            if stream.tell() > file.bytes:
                return  # Too long to be the right file, as the hash will show.


def _remove_empty_folders(folder: Path) -> None:
    while folder != data_dir() and folder.is_dir() and not any(folder.iterdir()):
        folder.rmdir()
        folder = folder.parent
