"""Pictures for the lessons. Each takes ``ax=`` and returns it; ``__init__.pyi`` lists them.

Explorers and the report build their own pictures from three public parts: `style` (colours and
labels), `layouts` (which nodes are shown, and where) and `artists` (what is drawn, and then moved).
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
