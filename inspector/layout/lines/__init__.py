"""Passes on single lines: direction, characters, scripts and rows."""
