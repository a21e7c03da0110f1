"""Puts what a page draws in the place of a false ActualText."""

from inspector.model.dossier import HiddenWords
from inspector.model.geometry import Box, enclosing
from inspector.model.hidden import Concealment
from inspector.model.page import Line, Page
from inspector.pdf.nodes import mupdf
from inspector.pdf.pages import READING, read_page
from inspector.pdf.visibility.actual_text import Substitution, reason_for
from inspector.pdf.visibility.characters import GlyphReader
from inspector.pdf.visibility.suspects import core_of
from inspector.pdf.visibility.traits import Trait
from inspector.pdf.visibility.unseen import take_unseen
from inspector.text.misreadings import letters_of


def restore_drawn(
    page: Page,
    substitutions: list[Substitution],
    crowded: list[Line],
    drawn_text: str,
    traits: Trait,
    reader: GlyphReader,
) -> list[HiddenWords]:
    """Takes the lines at false ActualText from a reading without any, and the others from the ordinary reading."""
    flags = READING | mupdf.FZ_STEXT_IGNORE_ACTUALTEXT
    drawn = read_page(reader.document, page.number, flags)
    real = {line.text for line in drawn.lines}
    unbacked = [each for each in substitutions if not each.boxes]
    claims = [letters_of(each.declared) for each in unbacked]
    excess = [line for line in page.lines if line.text not in real and (line in crowded or _claims(line, claims))]
    places = [box for each in substitutions for box in each.boxes] + [line.box for line in excess]
    # The two readings may part lines differently, so each line that is swapped brings in the lines that it meets.
    for lines in page.lines, drawn.lines, page.lines:
        places += [line.box for line in lines if _lies_at(core_of(line), places)]
    found = [words for words in take_unseen(page, traits, reader) if not _lies_at(words.box, places)]
    restored = take_unseen(drawn, traits, GlyphReader(reader.document, page.number, flags))
    found += [words for words in restored if _lies_at(words.box, places)]
    gone = {line.text for line in excess}
    lines = [line for line in page.lines if line.text not in gone and not _lies_at(core_of(line), places)]
    lines += [line for line in drawn.lines if _lies_at(core_of(line), places)]
    page.lines = sorted(lines, key=lambda line: line.order)
    letters = letters_of(drawn_text)
    for each in substitutions:
        if (reason := reason_for(each, letters)) and (boxes := each.boxes or [line.box for line in excess]):
            found.append(HiddenWords(page.number, enclosing(boxes), reason, each.declared.strip()))
    claims = [letters_of(each.declared) for each in substitutions]
    described = [line for line in excess if not _claims(line, claims)]
    return found + [HiddenWords(page.number, line.box, Concealment.DESCRIPTION, line.text) for line in described]


def _claims(line: Line, claims: list[str]) -> bool:
    """Whether the line holds some of these declared texts, or is a part of one."""
    letters = letters_of(line.text) if claims else ""
    return bool(letters) and any(claim and (claim in letters or letters in claim) for claim in claims)


def _lies_at(box: Box, places: list[Box]) -> bool:
    middle = (box[1] + box[3]) / 2
    return any(box[0] <= x1 and x0 <= box[2] for x0, y0, x1, y1 in places if y0 <= middle <= y1)
