"""Finds text that is set at no size. The page's reading leaves it out, since it has no room."""

import re
from typing import Any

import pymupdf

from inspector.model.dossier import HiddenWords
from inspector.model.hidden import Concealment
from inspector.model.page import Page
from inspector.pdf.visibility import notes

# A font size or a stretch of zero, or a matrix that shrinks everything to a point. It is sought only after a hint.
NO_SIZE = re.compile(rb" 0(?:\.0*)?\s+(?:T[fz]|(?:0(?:\.0*)?\s+){3}\S+\s+\S+\s+[Tc]m)")
HINTS = (b" 0 Tf", b" 0 Tz", b".0 Tf", b"00 Tf", b".0 Tz", b"0 0 0 0 ")
UNPAINTED = 3  # the type of a span in an invisible render mode


def may_have_sizeless_text(content: bytes) -> bool:
    return any(hint in content for hint in HINTS) and bool(NO_SIZE.search(content))


def find_sizeless(document: Any, page: Page) -> list[HiddenWords]:
    """Not in form fields, to which a size of 0 means any that fits, nor in an OCR layer, whose sizes mean nothing."""
    loaded, found = document.load_page(page.number - 1), []
    with notes.moved_aside(list(notes.annotations_of(loaded.this))):
        spans = loaded.get_texttrace()
    for span in spans:
        text = "".join([chr(character[0]) for character in span["chars"]]).strip()
        if text and not span["size"] and not (span["type"] == UNPAINTED and page.pictures):
            x, y = pymupdf.Point(span["chars"][0][2]) * loaded.rotation_matrix
            found.append(HiddenWords(page.number, (x, y, x, y), Concealment.TINY, text))
    return found
