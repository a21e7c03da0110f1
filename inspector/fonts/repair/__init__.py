"""Identifies glyphs by what they look like."""
