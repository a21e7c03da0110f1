"""Validates a claim to PDF/A, parts 1 to 3, and the first requirements of PDF/UA."""
