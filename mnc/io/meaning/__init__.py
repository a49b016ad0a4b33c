"""Decides what a table means. `weighing` chooses a reading, and the others carry it out."""
