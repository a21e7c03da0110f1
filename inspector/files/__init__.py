"""File-system plumbing: safe names, whole-or-nothing writes, and the user's cache."""
