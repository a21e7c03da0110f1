"""Turns lines into blocks. Pure: pages in, blocks out.

Each part of a book is measured, the book's style is learnt from all the measures, each part is laid out, and the
parts are assembled. Parts may be handled in different processes.
"""

from inspector.layout.book import assemble
from inspector.layout.page import LaidOutPart, lay_out
from inspector.layout.style.book_style import BookStyle, learn
from inspector.layout.style.measures import Measures, measure

__all__ = ["BookStyle", "LaidOutPart", "Measures", "assemble", "lay_out", "learn", "measure"]
