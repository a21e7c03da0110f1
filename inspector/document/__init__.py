"""A document as blocks with marks, and the pure functions on it: edit, clean, Markdown, chapters and chunks."""
