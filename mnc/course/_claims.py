"""Lets a lesson assert what its prose says of a result whose digits vary between machines."""

from typing import Any


def claim(holds: Any, statement: str, *, about: Any = None) -> None:
    """Assert a statement of the lesson, unless it is about a stand-in dataset.

    Parameters
    ----------
    holds
        Whether the statement is true of the result.
    statement
        What the prose says.
    about
        The dataset behind the result. Nothing is claimed of a stand-in, or of your own graph.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> mnc.course.claim(karate.is_connected(), "the club is connected", about=karate)
    """
    if not holds and (about is None or _is_real_dataset(about)):
        raise AssertionError(f"The lesson says that {statement}, but this result disagrees.")


def _is_real_dataset(data: Any) -> bool:
    try:
        return data["stand_in"] is False
    except (KeyError, TypeError):
        return False
