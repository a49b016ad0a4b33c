"""The error that mnc raises on purpose."""


class InputError(ValueError):
    """Input that makes no sense. The message names the cause and the remedy.

    Examples
    --------
    >>> mnc.models.chung_lu([2, -1])
    Traceback (most recent call last):
    mnc.core.errors.InputError: weights must not be negative, but one is -1.
    """
