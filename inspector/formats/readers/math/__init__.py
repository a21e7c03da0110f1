"""Equations in markup, as LaTeX and as plain text."""
