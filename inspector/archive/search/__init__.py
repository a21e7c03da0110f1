"""Full-text search of a library. The index is only a cache of the tree."""
