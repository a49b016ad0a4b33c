"""The explorers of chapter 1, one in each file."""
