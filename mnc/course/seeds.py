"""The seed that makes a student's homework their own."""

_seeds: dict[str, int] = {}


def student_seed(handed_out: int | None = None, /) -> int:
    """Return the seed of the student whose notebook this is.

    Call it in a key, with no argument, and draw the graphs from it. ``mnc handout --roster``
    writes each student's number into their notebook. ``mnc grade --roster`` takes the number from
    the roster, whatever the notebook says. It belongs to no section of the book.

    Parameters
    ----------
    handed_out
        The number that ``mnc handout`` wrote. Later calls without it return the same.

    Returns
    -------
    int
        A number below 2³¹. In the key itself it is 0.

    Examples
    --------
    >>> mnc.course.student_seed()
    0
    """
    if handed_out is not None:
        _seeds["handout"] = int(handed_out)
    return _seeds.get("marking", _seeds.get("handout", 0))


def fix_for_marking(seed: int) -> None:
    """Make `student_seed` return this, whatever it is passed."""
    _seeds["marking"] = seed
