"""Tells paragraphs, list items, code and footnotes apart."""
