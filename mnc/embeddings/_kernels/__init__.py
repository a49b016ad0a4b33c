"""The tuned loops of chapter 6."""
