"""Formats that say what they hold, one to a file."""
