"""`mnc grade` and `mnc handout`. The rules are in docs/marking.md and docs/homework.md."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
