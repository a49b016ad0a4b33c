"""The book's datasets: downloaded on first use, checked, and parsed."""

from mnc.datasets._download import DataUnavailable, data_dir
from mnc.datasets._load import available, catalogue, fetch, files, load, pack
from mnc.datasets._marks import STAND_IN_NOTICE

__all__ = [
    "STAND_IN_NOTICE",
    "DataUnavailable",
    "available",
    "catalogue",
    "data_dir",
    "fetch",
    "files",
    "load",
    "pack",
]
