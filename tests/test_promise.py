"""Every visible character is in the output, or in `removed` with a reason, or marked as unread."""

import random
from collections import Counter

import pymupdf
import pytest

from inspector.model.page import UNMAPPED
from tests.making import extract_here, prose, save

SYMBOLS = "µ≥≤αβ±×÷∞√∑→°"
TICKS = {"4": "✔", "8": "✘", "H": "★"}
# What the text says in another way: list markers are structure, and scripts have characters of their own.
SAME = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉₋−μ", "0123456789-0123456789--µ", "•.")


class Sheet:
    """Draws ordinary things at random, and counts what it has drawn."""

    def __init__(self, page, chance, drawn):
        self.page, self.chance, self.drawn, self.y = page, chance, drawn, 110

    def put(self, x, y, text, size=11, font="tiro", shown=None, **options):
        self.page.insert_text((x, y), text, fontname=font, fontsize=size, **options)
        self.drawn.update((shown or text).translate(SAME).replace(" ", ""))
        return x + pymupdf.get_text_length(text, font, size)

    def row(self, text, **look):
        self.y += 15
        return self.put(72, self.y, text, **look)

    def number(self):
        return f"{self.chance.choice(['', '-'])}{self.chance.randrange(10**5):,}.{self.chance.randrange(100):02}"

    def paragraph(self):
        for _ in range(self.chance.randint(1, 3)):
            self.row(prose(self.chance.random(), 2)[:84].strip())

    def heading(self):
        self.y += 12
        self.row(f"{self.chance.randint(1, 9)}.{self.chance.randint(1, 9)} Report", size=15, font="tibo")

    def amounts(self):
        for _ in range(3):
            self.row(f"{self.chance.choice('-+')} {self.number().lstrip('-')}")

    def items(self):
        for count in range(1, 4):
            self.row(f"{count}. {prose(self.chance.random(), 1)}")

    def ticks(self):
        for code in self.chance.choices(list(TICKS)[:2], k=3):
            self.put(self.row(code, font="zadb", shown=TICKS[code]) + 6, self.y, prose(self.chance.random(), 1))

    def table(self):
        for _ in range(4):
            self.row(self.chance.choice(["Tickets", "Freight", "Repairs"]))
            for x in 220, 320, 420:
                self.put(x, self.y, self.number())

    def scripts(self):
        x = self.row("The sample held 4 x 10")
        x = self.put(x, self.y - self.chance.choice([4, -2]), self.chance.choice(["-3", "12", "n+1"]), 7)
        self.put(x, self.y, " cells in all.")

    def symbols(self):
        x = self.row("The dose was 20 ")
        writer, sign = pymupdf.TextWriter(self.page.rect), self.chance.choice(SYMBOLS)
        _, end = writer.append((x, self.y), sign, font=pymupdf.Font("symb"), fontsize=11)
        writer.write_text(self.page)
        self.drawn.update(sign)
        self.put(end.x, self.y, " units a day.")

    def sideways(self):
        self.put(40, self.y + 60, f"Ref {self.chance.randrange(10**6)}", 8, rotate=90)

    def chart(self):
        self.y += 110
        for index in range(4):
            top = self.y - self.chance.randint(20, 80)
            self.page.draw_rect((120 + 50 * index, top, 150 + 50 * index, self.y - 12), fill=(0.2, 0.4, 0.8))
            self.put(125 + 50 * index, self.y, f"Q{index + 1}", 8)


THINGS = "paragraph paragraph heading amounts items ticks table scripts symbols sideways chart"


@pytest.mark.parametrize("seed", range(30))
def test_no_visible_character_is_lost_in_silence(seed, tmp_path):
    chance, drawn, document = random.Random(seed), Counter(), pymupdf.open()
    for number in range(1, chance.randint(2, 5)):
        sheet = Sheet(document.new_page(), chance, drawn)
        sheet.put(72, 50, "The Harbour Company", 9)
        sheet.put(420, 50, f"Invoice {chance.randrange(10**5)}", 9)
        sheet.put(290, 800, str(number), 9)
        while sheet.y < 600:
            getattr(sheet, chance.choice(THINGS.split()))()
            sheet.y += 14
    result = extract_here(save(document, tmp_path / "a.pdf"))
    assert all(removal.reason for removal in result.removed)
    texts = [block.plain_text for block in result.blocks] + [removal.text for removal in result.removed]
    found = Counter("".join(texts).translate(SAME))
    lost = drawn - found
    assert lost.total() <= found[UNMAPPED], lost
    assert bool(result.warnings) or not found[UNMAPPED]
