"""The book library: chapters, chunks, the tree, verification, export and search."""
