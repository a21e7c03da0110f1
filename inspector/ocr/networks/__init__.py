"""Rewrites the two networks so that they compute in bytes."""
