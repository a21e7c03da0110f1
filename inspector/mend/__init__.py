"""Makes a mended, sanitised or archival copy of a PDF, and checks it."""
