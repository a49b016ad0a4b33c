"""Gets cells out of text, sheets and frames, without asking what they mean."""
