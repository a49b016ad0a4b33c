"""The student's side: problem checks, editions, their copy of the course, and demos to show."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
