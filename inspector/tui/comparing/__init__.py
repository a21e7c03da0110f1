"""Comparing two files, or two revisions of one."""
