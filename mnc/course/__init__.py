"""What runs the course: problem checks, editions, the student's copy, and the book's numbers."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
