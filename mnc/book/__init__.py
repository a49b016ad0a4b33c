"""The numbers that the book prints, one module per chapter, each with a list ``ENTRIES``."""
