"""What is on a page but not part of its text: running heads, page numbers and watermarks."""
