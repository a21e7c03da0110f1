"""Tells which of a page's characters a reader can see: cheap tests name suspects, and drawing decides."""
