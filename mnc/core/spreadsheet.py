"""Keeps users' text from becoming a formula when a CSV file opens in a spreadsheet."""

import re

# Apostrophes count too, so that a cell that already looks guarded comes back as it was.
_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)'*(\s*[=+\-@＝＋－＠]|[\t\r\n])")


def as_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would compute. ``-2.5`` needs none.

    Examples
    --------
    >>> as_text("=1+1"), as_text("Ann"), from_text("'=1+1")
    ("'=1+1", 'Ann', '=1+1')
    """
    return "'" + cell if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undo `as_text`. Any other apostrophe stays, as in ``'s-Hertogenbosch``."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell
