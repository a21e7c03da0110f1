"""Judges pages and fonts, decides the verdict, and runs the rules."""
