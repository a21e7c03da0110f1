"""Font dictionaries, font programs and the glyphs that pages draw."""
