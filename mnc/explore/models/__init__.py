"""The explorers of chapter 2, one in each file."""
