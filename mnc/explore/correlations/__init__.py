"""The explorers of chapter 4, one in each file."""
