"""Verdicts for a whole collection: its listing, the store, and what is written from the store."""
