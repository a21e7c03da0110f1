"""Pure functions on text: characters, joining, cleaning, names and words."""
