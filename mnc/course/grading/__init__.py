"""`mnc grade` and `mnc handout`. docs/teaching.md has the rules, and architecture.md the design."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
