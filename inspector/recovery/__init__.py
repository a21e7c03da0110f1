"""Gets text back where the text layer fails: glyph identification and OCR."""
