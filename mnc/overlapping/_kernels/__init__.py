"""The tuned loops of chapter 8. The files one folder up give the algorithms."""
