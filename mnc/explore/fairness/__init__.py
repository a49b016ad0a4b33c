"""The explorers of chapter 12, one in each file."""
