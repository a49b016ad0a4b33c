"""Gets the bytes out of a file, within the limits that every format shares."""

import bz2
import glob
import gzip
import io
import lzma
import os
import re
import textwrap
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from mnc.core.arguments import suggestion
from mnc.core.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 2**30
# Edge lists shrink about 4 times and XML 30 times. Only a matrix of zeros, or a bomb, goes further.
MAX_RATIO, ANY_RATIO_BYTES = 100, 2**25
UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh.1AY": bz2.open, b"\xfd7zXZ": lzma.open}
ZIP = b"PK\x03\x04"
BROKEN_ARCHIVE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, RuntimeError)
BINARY = rb"\x89PNG|\xff\xd8\xff|%PDF-|PAR1|\x93NUMPY|\x89HDF|MATLAB \d|RD[XA]\d\n|\xe2\x9b\xbe gt"
# What people mistake for a graph file: how it starts, and what to do instead.
NOT_READ = {
    rb"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected workbook. Save it as .xlsx or CSV",
    rb"\x80[\x02-\x05]": "a pickle, which could run any code. Ask for CSV or GraphML",
    rb"(?s).{257}ustar[\0 ]": "a tar archive. Unpack it, and read the edge list in it",
    BINARY: "a binary file that mnc cannot read. Export the graph as CSV in UTF-8 or GraphML",
    rb"(?i)\s*<(!doctype html|html)": "a web page. Download the raw file that the page shows",
    rb"version https://git-lfs": "a Git LFS pointer. Download the file itself",
}


class File(NamedTuple):
    """A file's name and its unpacked content."""

    name: str
    content: bytes
    node_table: Path | None = None  # The one that `write_graph` puts beside a CSV file

    @property
    def is_workbook(self) -> bool:
        """Whether this is an Excel file, the one kind of archive that stays packed."""
        return self.content.startswith(ZIP)

    def text(self, encoding: str) -> str:
        """Return the content as text whose lines end in a line feed."""
        try:
            text = io.TextIOWrapper(io.BytesIO(self.content), encoding).read()
            if "\0" in text:
                raise UnicodeDecodeError(encoding, b"", text.index("\0"), 0, "a zero byte")
        except (UnicodeError, LookupError) as error:
            line = self.content.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError(
                f"{self.name}, line {line}: not plain text in {encoding.removesuffix('-sig')}. "
                "Save it in UTF-8, or name its own, such as encoding='cp1252' or encoding='utf-16'."
            ) from None
        return text.replace("\ufeff", "")  # Files that were joined end to end have several.


def stem(name: str) -> str:
    """Return a file's name without its extensions: ``roads`` for ``roads.csv.gz``."""
    name = re.sub(r"(?i)\.(gz|bz2|xz|zip)$", "", name)
    return name[4:] if re.fullmatch(r"out\..{8,}", name) else name.rsplit(".", 1)[0]


def node_table_beside(path: Path) -> Path:
    """Return where the node table of a CSV file goes: ``roads.nodes.csv`` for ``roads.csv``."""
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
        beside = set(glob.glob("*", root_dir=path.parent)) - {path.name}
        remedy = f"Check the path.{suggestion(path.name, beside)}"
        raise InputError(f"Cannot read {path.absolute()}: {error.strerror}. {remedy}") from None
    try:
        content = _unpacked(path.name, content)
    except (*BROKEN_ARCHIVE, ValueError) as error:  # zipfile's, for a bad name or offset
        broken = f"{path.name} is compressed, but cut off, damaged or locked. Get a fresh copy."
        raise error if isinstance(error, InputError) else InputError(broken) from None
    for start, what in NOT_READ.items():
        if re.match(start, content[:300]):
            raise InputError(f"{path.name} is {what}.")
    has_nodes = ".csv" in path.name.lower() and node_table_beside(path).is_file()
    return File(path.name, content, node_table_beside(path) if has_nodes else None)


def _unpacked(name: str, content: bytes) -> bytes:
    size = len(content)
    if unpack := next((UNPACKERS[start] for start in UNPACKERS if re.match(start, content)), None):
        content = _bounded(name, unpack(io.BytesIO(content)), size)
    if not content.startswith(ZIP):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # zipfile never gives more than the size that a member declares.
        _check_size(name, sum(member.file_size for member in archive.infolist()), size)
        names = [n for n in archive.namelist() if not re.search(r"/$|__MACOSX|\.DS_Store", n)]
        if "xl/workbook.xml" in names:
            return content
        if "content.xml" in names:
            raise InputError(f"{name} is an OpenDocument file. Save it as .xlsx or CSV.")
        if len(names) == 1 and not (inner := archive.read(names[0])).startswith(ZIP):
            return inner
    held = textwrap.shorten(", ".join(names), 150, placeholder=" …") or "nothing"
    raise InputError(f"{name} holds {held}. Unpack it, and read the file that has the edges.")


def _bounded(name: str, stream: IO[bytes], packed_size: int) -> bytes:
    content = io.BytesIO()
    while content.write(stream.read(2**22)):
        _check_size(name, content.tell(), packed_size)
    return content.getvalue()


def _check_size(name: str, size: int, packed_size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of 1 GB. Read a part of it.")
    if size > max(ANY_RATIO_BYTES, MAX_RATIO * packed_size):
        problem = f"unpacks to over {MAX_RATIO} times its size, which is the limit"
        raise InputError(f"{name} {problem}. If you trust it, unpack it yourself.")
