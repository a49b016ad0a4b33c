"""The explorers of chapter 11, one in each file."""
