"""Finds the streams that are missing or cannot be decoded, and the pages that draw them."""
