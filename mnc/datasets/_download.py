"""Brings a catalogue file into the user's cache, and checks its hash."""

import os
import shutil
import tempfile
import time
import zipfile
from pathlib import Path

import pooch
import requests
from urllib3.util import Retry

from mnc.core.errors import InputError
from mnc.core.files import Occupied, drafting
from mnc.core.notices import progress, status
from mnc.core.settings import enabled
from mnc.datasets import _pack
from mnc.datasets._catalogue import File

ORIGIN = "https://raw.githubusercontent.com"
TIMEOUT_SECONDS = (5, 30)  # to connect, and between bytes
BUSY = (429, 503)
LONGEST_WAIT_SECONDS = 30


class _BoundedRetry(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        return min(super().parse_retry_after(retry_after), LONGEST_WAIT_SECONDS)


RETRY = _BoundedRetry(
    total=2,
    connect=0,
    read=False,
    status_forcelist=BUSY,
    backoff_factor=1,
    backoff_jitter=2,  # so that a class does not return all at once
    raise_on_status=False,
)
REST_SECONDS = 60
# The last answer of each server that stayed busy, and its time. Every file would wait in turn.
_busy: dict[str, tuple[requests.Response, float]] = {}
_asked_for_pack: set[tuple[str, Path]] = set()


class DataUnavailable(InputError):
    """A dataset is not on this machine and could not be fetched.

    Examples
    --------
    >>> issubclass(mnc.datasets.DataUnavailable, mnc.InputError)
    True
    """

    #: Why, in a few words that hold no path.
    cause = "it could not be fetched"

    def because(self, cause: str) -> "DataUnavailable":
        """Set the cause, and return the error."""
        self.cause = cause
        return self


def data_dir() -> Path:
    """Return the folder that keeps downloads: ``MNC_DATA_DIR``, or the user's cache.

    It is laid out like the origin, so it can serve others as ``MNC_DATA_MIRROR``.

    Examples
    --------
    >>> mnc.datasets.data_dir().is_absolute()
    True
    """
    return Path(os.environ.get("MNC_DATA_DIR") or pooch.os_cache("mnc")).expanduser().absolute()


def where_from() -> str | Path:
    """Return the address to download from, or the folder to copy from."""
    origin = os.environ.get("MNC_DATA_MIRROR") or ORIGIN
    if origin.lower().startswith(("http://", "https://")):
        return origin.rstrip("/")
    return Path(origin).expanduser()


def at_hand(file: File) -> bool:
    """Whether the file is in the cache or in a mirror folder."""
    folders = [folder for folder in (data_dir(), where_from()) if isinstance(folder, Path)]
    return any((folder / file.path).is_file() for folder in folders)


def local_copy(file: File) -> Path:
    """Return the file's path in the cache, after fetching it if it is missing or damaged."""
    target, origin = data_dir() / file.path, where_from()
    if target.is_file() and pooch.file_hash(target) == file.sha256:
        return target
    state = f"{target.name} is {'damaged' if target.exists() else 'not'} in {data_dir()}"
    if isinstance(origin, Path) and not (origin / file.path).is_file():
        raise DataUnavailable(
            f"{state}, and the mirror folder {origin} lacks it. Correct or unset MNC_DATA_MIRROR, "
            "then run `mnc fetch`."
        ).because("the mirror folder lacks it")
    if isinstance(origin, str) and enabled("MNC_OFFLINE"):
        raise DataUnavailable(
            f"{state}, and MNC_OFFLINE forbids downloads. Unset it and run `mnc fetch`, "
            "or set MNC_DATA_MIRROR to a folder that has the data."
        ).because("MNC_OFFLINE forbids downloads")

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with drafting(target, replace=True) as draft:
            if isinstance(origin, Path):
                shutil.copyfile(origin / file.path, draft)
            elif not _unpack(origin, file, str(draft)):
                _download(f"{origin}/{file.path}", str(draft), file)
            if pooch.file_hash(draft) != file.sha256:
                raise ValueError("wrong hash")
    except requests.RequestException as error:
        code = error.response.status_code if error.response is not None else None
        cause = f"the server answered {code}" if code else "the connection failed or broke off"
        raise DataUnavailable(
            f"Could not download {target.name} from {origin}: {cause}. Check the connection and "
            "run `mnc fetch`, or set MNC_DATA_MIRROR to a folder or address that has the data."
        ).because(cause) from error
    except Occupied as error:
        raise DataUnavailable(str(error)).because("something else has its name") from error
    except ValueError as error:
        raise DataUnavailable(
            f"{target.name} from {origin} is not the file in the catalogue: its SHA-256 hash "
            "differs, so it was not kept. Run `mnc fetch` again, or use another MNC_DATA_MIRROR."
        ).because("the file that came has the wrong hash") from error
    except OSError as error:
        raise DataUnavailable(
            f"Could not store {target.name} in {data_dir()}: {error}. "
            "Set MNC_DATA_DIR to a folder that you can write to."
        ).because("the data folder cannot be written to") from error
    finally:
        _remove_empty_folders(target.parent)
    return target


def _download(address: str, output: str, file: File) -> None:
    name = Path(file.path).name
    with _get(address) as response, open(output, "wb") as stream:
        size = response.headers.get("Content-Length", "")
        chunks = -(-(int(size) if size.isdecimal() else file.bytes) // 2**16)
        for chunk in progress(response.iter_content(2**16), f"Downloading {name}", total=chunks):
            stream.write(chunk)
            if stream.tell() > file.bytes:
                return  # Too long to be the right file, as the hash will show.


def _get(address: str) -> requests.Response:
    server = str(where_from())
    if server in _busy and time.monotonic() - _busy[server][1] < REST_SECONDS:
        _busy[server][0].raise_for_status()
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=RETRY))
        with status("Waiting for the server"):
            response = session.get(address, stream=True, timeout=TIMEOUT_SECONDS)
    if response.status_code in BUSY:
        _busy[server] = response, time.monotonic()
    if not response.ok:
        response.close()
    response.raise_for_status()
    return response


def _unpack(mirror: str, file: File, output: str) -> bool:
    """Take a file from the mirror's pack, which is fetched once for all. Say if it was there."""
    kept = data_dir() / _pack.NAME
    if _pack.extract(kept, file, output):
        return True
    if mirror == ORIGIN or (mirror, kept) in _asked_for_pack:
        return False
    with tempfile.TemporaryDirectory(dir=data_dir()) as folder:
        fresh = Path(folder, _pack.NAME)
        try:
            _download(f"{mirror}/{_pack.NAME}", str(fresh), _pack.largest())
        except requests.HTTPError as error:  # Unless it is busy, the mirror has no pack.
            if error.response is not None and error.response.status_code in BUSY:
                raise
        if zipfile.is_zipfile(fresh):
            fresh.replace(kept)
    _asked_for_pack.add((mirror, kept))
    return _pack.extract(kept, file, output)


def _remove_empty_folders(folder: Path) -> None:
    while folder != data_dir() and folder.is_dir() and not any(folder.iterdir()):
        folder.rmdir()
        folder = folder.parent
