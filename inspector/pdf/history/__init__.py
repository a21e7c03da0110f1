"""Revisions, signatures and what changed between them."""
