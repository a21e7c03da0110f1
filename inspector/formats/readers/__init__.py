"""Turns docx, HTML and text into a Document."""
