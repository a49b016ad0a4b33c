"""One page with the book's analyses of a graph. It chooses, words and draws; the topics compute."""

from mnc.reporting.page import Report, report

__all__ = ["Report", "report"]
