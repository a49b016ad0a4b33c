"""Gets bytes out of a file and into one, within the limits that every format shares."""

import bz2
import contextlib
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeAlias

from mnc.core.drafts import draft_beside
from mnc.core.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 2**30
# Edge lists shrink about 4 times and XML 30 times. Only a matrix of zeros, or a bomb, goes further.
MAX_RATIO, ANY_RATIO_BYTES = 100, 2**25
UNPACKERS: dict[bytes, Any] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
BROKEN_ARCHIVE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, RuntimeError)
# What people mistake for a graph file: how it starts, and what to do instead.
NOT_READ = {
    rb"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected workbook. Save it as .xlsx or CSV",
    rb"\x80[\x02-\x05]": "a pickle, which could run any code. Ask for CSV or GraphML",
    rb"(?s).{257}ustar[\0 ]": "a tar archive. Unpack it, and read the edge list in it",
    rb"\x89PNG|\xff\xd8\xff|%PDF-|PAR1|\x93NUMPY|\x89HDF|MATLAB \d|RD[XA]\d\n|\xe2\x9b\xbe gt": (
        "a binary file in no format that mnc reads. Export the graph as CSV in UTF-8 or GraphML"
    ),
    rb"(?i)\s*<(!doctype html|html)": "a web page. Download the raw file that the page shows",
    rb"version https://git-lfs": "a Git LFS pointer. Download the file itself",
}


@dataclass(frozen=True)
class File:
    """A file's name and its unpacked content."""

    name: str
    content: bytes

    @property
    def is_workbook(self) -> bool:
        """Whether this is an Excel file, the one kind of archive that stays packed."""
        return self.content.startswith(b"PK\x03\x04")

    def text(self, encoding: str) -> str:
        """Return the content as text whose lines end in a line feed."""
        try:
            text = io.TextIOWrapper(io.BytesIO(self.content), encoding).read()
        except (UnicodeError, LookupError) as error:
            line = self.content.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError(
                f"{self.name}, line {line}: this is not text in the encoding {encoding!r}. Save it "
                "in UTF-8, or name its encoding, such as encoding='cp1252' or encoding='utf-16'."
            ) from None
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise InputError(
                f"{self.name}, line {line}: this is not plain text. Save it as CSV in UTF-8, "
                "or try encoding='utf-16-le'."
            )
        return text.replace("\ufeff", "")  # Files that were joined end to end have several.


def stem(name: str) -> str:
    """Return a file's name without its extensions: ``roads`` for ``roads.csv.gz``."""
    name = re.sub(r"(?i)\.(gz|bz2|xz|zip)$", "", name)
    return name[4:] if re.fullmatch(r"out\..{8,}", name) else name.rsplit(".", 1)[0]


def node_table_beside(path: PathLike) -> Path:
    """Return where the node table of a CSV file goes: ``roads.nodes.csv`` for ``roads.csv``."""
    path = Path(path).expanduser()
    start = path.name.lower().rfind(".csv")
    return path.with_name(f"{stem(path.name)}.nodes{path.name[start:] if start > 0 else '.csv'}")


def load(path: PathLike) -> File:
    """Read a file, and unpack it if it is gzip, bzip2, xz or a zip of one file."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Expected the path of a file or a table, not {type(path).__name__}.")
    if re.match(r"(https?|ftp)://", str(path)):
        raise InputError(f"{path} is a web address. Download the file, and pass its path.")
    path = Path(path).expanduser()
    try:
        _check_size(path.name, size := path.stat().st_size, size)
        with path.open("rb") as stream:
            content = stream.read() if size else _bounded(path.name, stream, MAX_BYTES)  # a pipe
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    try:
        file = _unpacked(File(path.name, content))
    except BROKEN_ARCHIVE:
        raise InputError(
            f"{path.name} is a compressed file that is cut off, damaged or locked. "
            "Download or save it again."
        ) from None
    for start, what in NOT_READ.items():
        if re.match(start, file.content[:300]):
            raise InputError(f"{file.name} is {what}.")
    return file


def _unpacked(file: File) -> File:
    packed, size = io.BytesIO(file.content), len(file.content)
    for start, unpack in UNPACKERS.items():
        if re.match(start, file.content):
            with unpack(packed) as stream:
                file = File(file.name, _bounded(file.name, stream, size))
            packed = io.BytesIO(file.content)
            break
    if not file.is_workbook:
        return file
    with zipfile.ZipFile(packed) as archive:
        # zipfile never gives more than the size that a member declares.
        _check_size(file.name, sum(member.file_size for member in archive.infolist()), size)
        names = [n for n in archive.namelist() if not re.search(r"/$|__MACOSX|\.DS_Store", n)]
        if "xl/workbook.xml" in names:
            return file
        if "content.xml" in names:
            raise InputError(f"{file.name} is an OpenDocument file. Save it as .xlsx or CSV.")
        if len(names) == 1 and not (inner := File(file.name, archive.read(names[0]))).is_workbook:
            return inner
    raise InputError(
        f"{file.name} holds {', '.join(names[:6]) or 'nothing'}{', …' * (len(names) > 6)}. "
        "Unpack it, and read the file that has the edges."
    )


def _bounded(name: str, stream: IO[bytes], packed_size: int) -> bytes:
    content = io.BytesIO()
    while piece := stream.read(2**22):
        content.write(piece)
        _check_size(name, content.tell(), packed_size)
    return content.getvalue()


def _check_size(name: str, size: int, packed_size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of 1 GB. Read a part of it.")
    if size > max(ANY_RATIO_BYTES, MAX_RATIO * packed_size):
        raise InputError(
            f"{name} unpacks to over {MAX_RATIO} times its size, which is the limit. "
            "If you trust it, unpack it yourself."
        )


def save(texts: dict[Path, str], *, overwrite: bool) -> None:
    """Write files in UTF-8, gzipped if they end in ``.gz``. A failed write costs no old file."""
    for path in texts:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Choose another name.")
        if os.path.lexists(path) and not overwrite:
            raise InputError(f"{path} exists. Choose another name, or pass overwrite=True.")
    try:
        with contextlib.ExitStack() as stack:
            drafts = {}
            for path, text in texts.items():
                content, packed = text.encode(), path.suffix.lower() == ".gz"
                drafts[path] = stack.enter_context(draft_beside(path))
                drafts[path].write_bytes(gzip.compress(content, 6, mtime=0) if packed else content)
            for path, draft in drafts.items():
                draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Check the folder.") from None
