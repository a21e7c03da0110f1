"""Finds documents and runs jobs on them in worker processes."""
