"""The first screen: the list of files."""
