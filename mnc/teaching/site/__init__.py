"""The course as static web pages, which open from a folder and need no network."""

from mnc.teaching.site._build import build

__all__ = ["build"]
