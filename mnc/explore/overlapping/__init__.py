"""The explorers of chapter 8, one in each file."""
