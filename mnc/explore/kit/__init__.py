"""What every explorer is made of. The browser's side is in ``web/``."""
