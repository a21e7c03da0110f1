"""Sets paragraphs, headings and tables on A5 pages."""

import re
from functools import cache
from itertools import groupby

import pymupdf

WIDTH, HEIGHT = 420, 595
LEFT, RIGHT, TOP, BOTTOM = 54, 366, 84, 520
BODY = 11
LEADING = 1.55
# A Chinese character with the punctuation that follows it, or a Latin word with its space.
UNBREAKABLE = re.compile(r"[^\x00-\x7f][，。、：]?|[!-~]+ ?| ")


@cache
def font(name):
    return pymupdf.Font(name)


def runs(text, latin):
    return [("".join(run), font(latin if is_ascii else "cjk")) for is_ascii, run in groupby(text, str.isascii)]


def width_of(text, size, latin):
    return sum(face.text_length(run, size) for run, face in runs(text, latin))


def put(page, x, y, text, size=BODY, latin="tiro", **paint):
    writer = pymupdf.TextWriter(page.rect)
    for run, face in runs(text, latin):
        _, (x, y) = writer.append((x, y), run, font=face, fontsize=size)
    writer.write_text(page, **paint)


class Typesetter:
    def __init__(self, title, author="Archive Inspector"):
        self.document = pymupdf.open()
        self.document.set_metadata({"title": title, "author": author})
        self.bookmarks = []
        self.new_page()

    def new_page(self):
        self.page = self.document.new_page(width=WIDTH, height=HEIGHT)
        self.y = TOP

    def heading(self, text, level):
        size = 17 if level == 1 else 13
        self._keep(6 * size)
        self.y += size if self.y > TOP else 0
        self.bookmarks.append([level, text, len(self.document), self.y - size])
        put(self.page, LEFT, self.y, text, size, "tibo")
        self.y += 1.9 * size

    def paragraph(self, text, **paint):
        lines = [""]
        for word in UNBREAKABLE.findall(text):
            if width_of((lines[-1] + word).rstrip(), BODY, "tiro") > RIGHT - LEFT:
                lines.append("")
            lines[-1] += word
        for line in lines:
            self._keep(0)
            put(self.page, LEFT, self.y, line.rstrip(), **paint)
            self.y += LEADING * BODY
        self.y += 0.7 * BODY

    def table(self, rows):
        height, width = 2 * BODY, (RIGHT - LEFT) / len(rows[0])
        self._keep(height * len(rows))
        for row in rows:
            for column, text in enumerate(row):
                x, top = LEFT + column * width, self.y - 1.3 * BODY
                self.page.draw_rect((x, top, x + width, top + height), width=0.5)
                put(self.page, x + 5, self.y, text, 10, "tibo" if row is rows[0] else "tiro")
            self.y += height
        self.y += BODY

    def finish(self):
        self.document.subset_fonts()
        return pymupdf.open(stream=to_bytes(self.document))

    def _keep(self, room):
        if self.y + room > BOTTOM:
            self.new_page()


def to_bytes(document, **options):
    return document.tobytes(garbage=4, deflate=True, no_new_id=True, **options)
