"""File formats: the registry, readers that make a Document, and writers of text formats."""
