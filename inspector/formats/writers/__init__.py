"""Turns a Document or reports into text formats."""
