"""Judges whether each font's map is true, and repairs it where it is not."""
