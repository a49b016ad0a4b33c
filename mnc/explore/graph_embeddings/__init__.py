"""The explorers of chapter 9, one in each file."""
