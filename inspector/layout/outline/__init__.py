"""Finds where a book's sections begin and what its pages are called. Pure."""
