"""The explorers of chapter 7, one in each file."""
