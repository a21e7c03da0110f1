"""Counts what each font draws."""

from collections import defaultdict

from inspector.model.fonts import FontUsage
from inspector.model.page import UNMAPPED, Page

FontTally = dict[str, FontUsage]


def tally_fonts(pages: list[Page]) -> FontTally:
    tally: FontTally = defaultdict(FontUsage)
    for page in pages:
        texts = defaultdict(list)
        for line in page.lines:
            for span in line.spans:
                texts[span.font].append(span.text)
        for font, pieces in texts.items():
            text, usage = "".join(pieces), tally[font]
            usage.characters += len(text) - text.count(" ")
            usage.unmapped += text.count(UNMAPPED)
            usage.pages.append(page.number)
    return tally
