"""The explorers of chapter 5, one in each file."""
