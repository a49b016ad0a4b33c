"""The tuned loops of chapter 9."""
