"""The checks behind `mnc.course.check`, one module per chapter."""
