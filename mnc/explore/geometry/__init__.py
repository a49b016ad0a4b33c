"""The explorers of the paper on geometry, one in each file."""
