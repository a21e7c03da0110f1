"""Reads the text in a picture of a page."""
