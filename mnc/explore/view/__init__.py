"""`mnc.view`: any graph on the explorers' canvas, in a notebook or in a page of its own."""

from mnc.explore.view._view import View, view

__all__ = ["View", "view"]
