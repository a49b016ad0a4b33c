"""The tuned loops of chapter 5. The files one folder up give the algorithms."""
