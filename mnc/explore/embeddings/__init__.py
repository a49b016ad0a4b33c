"""The explorers of chapter 6, one in each file."""
