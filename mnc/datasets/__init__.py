"""The book's datasets: downloaded on first use, checked, and parsed."""

from mnc.datasets._download import DataUnavailable, data_dir
from mnc.datasets._load import STAND_IN_NOTICE, available, catalogue, fetch, files, load

__all__ = [
    "STAND_IN_NOTICE",
    "DataUnavailable",
    "available",
    "catalogue",
    "data_dir",
    "fetch",
    "files",
    "load",
]
