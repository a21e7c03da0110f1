"""The screen for one document, and its tabs."""
