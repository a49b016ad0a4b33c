"""The explorers of chapter 3, one in each file."""
