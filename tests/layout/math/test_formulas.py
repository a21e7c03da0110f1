"""Formulas are set here glyph by glyph, roughly as TeX sets them."""

import random

import latex2mathml.converter
import pytest

from inspector import Kind, to_markdown
from inspector.document.plain_text import to_text
from inspector.layout.math import lines_near_maths, set_formulas
from inspector.model.page import Line, Page, PlacedGlyph, Shape, Span
from inspector.text import latex
from tests.layout.setting import compose, flow
from tests.making import prose


class Setter:
    def __init__(self, x=100, y=400):
        self.x, self.y, self.glyphs, self.shapes = x, y, [], []

    def put(self, text, rise=0.0, size=10.0, font=None, ink=(0.65, 0.0)):
        """`ink` is in ems above and below the baseline."""
        for sign in text:
            face = font or ("CMMI10" if sign.isalpha() or sign == "," else "CMR10" if sign.isascii() else "CMSY10")
            gap = 0.27 * size * (sign in "=+−≤" and size == 10)
            baseline, self.x = self.y - rise, self.x + gap
            box = self.x, self.x + size / 2, baseline - ink[0] * size, baseline + ink[1] * size
            self.glyphs.append((sign, *box, baseline, face, size))
            self.x += size / 2 + gap
        return self

    def words(self, text):
        return self.put(text, font="Serif")

    def scripts(self, above="", below=""):
        start = self.x
        self.put(above, 4, 7)
        end, self.x = self.x, start
        self.put(below, -2.5, 7)
        self.x = max(self.x, end)
        return self

    def stacked(self, *parts):
        """Each part is a text, its rise, its size and perhaps more for `put`. They are centred on each other."""
        start, width = self.x + 1, max(len(text) * size / 2 for text, _, size, *_ in parts)
        for text, rise, size, *more in parts:
            self.x = start + (width - len(text) * size / 2) / 2
            self.put(text, rise, size, *more)
        self.x = start + width + 1
        return start, start + width

    def fraction(self, top, foot):
        start, end = self.stacked((top, 6.8, 10), (foot, -6.9, 10))
        self.shapes.append(Shape(start, self.y - 2.8, end, self.y - 2.4))
        return self

    def root(self, text):
        start = self.put("√", ink=(0.85, 0.15)).x
        self.shapes.append(Shape(start, self.y - 8.6, self.put(text).x, self.y - 8.2))
        return self

    def sum(self, under, over):
        self.stacked(("∑", 9.5, 10, "CMEX10", (0, 1.4)), (under, -12, 7), (over, 12.5, 7))
        return self

    def matrix(self, opening, rows, closing):
        self.put(opening, 14.5, font="CMEX10", ink=(0, 2.4))
        for index, (top, foot) in enumerate(zip(*rows, strict=True)):
            self.x += 9 * bool(index)
            self.stacked((top, 6, 10), (foot, -6, 10))
        return self.put(closing, 14.5, font="CMEX10", ink=(0, 2.4))

    def blocks(self, shuffled=False):
        return compose([self.page(shuffled)])[0][1:]

    def page(self, shuffled=False):
        drawn = random.Random(1).sample(self.glyphs, len(self.glyphs)) if shuffled else self.glyphs
        lines, placed = flow([prose()]), {}
        for index, (sign, x0, x1, top, bottom, baseline, font, size) in enumerate(drawn):
            span = Span(sign, x0, x1, baseline, size, font)
            last = lines[-1]
            if not (index and last.main.baseline == baseline and -0.1 < x0 - last.x1 < 6):
                lines.append(Line("", x0, baseline - 0.8 * size, x1, baseline + 0.2 * size, [], span))
            line = lines[-1]
            line.text, line.x1 = line.text + sign, x1
            line.spans.append(span)
            glyph = PlacedGlyph(sign, x0, x1, top, bottom, baseline, span, len(lines) - 1, index)
            placed.setdefault(glyph.line, []).append(glyph)
        page = Page(1, 600, 800, [line for line in lines if line.text], self.shapes)
        set_formulas(page, {index: placed[index] for index in lines_near_maths(page) if index in placed})
        return page


DISPLAYS = {
    "a^{2}+b_{i}^{n}=c": lambda s: s.put("a").scripts("2").put("+b").scripts("n", "i").put("=c"),
    r"y=\frac{x}{2a}": lambda s: s.put("y=").fraction("x", "2a"),
    r"r=\sqrt{pq}": lambda s: s.put("r=").root("pq"),
    r"S=\sum_{i=1}^{n}x_{i}": lambda s: s.put("S=").sum("i=1", "n").put("x").scripts("", "i"),
    r"A=\begin{pmatrix}a & b\\ c & d\end{pmatrix}": lambda s: s.put("A=").matrix("(", ["ab", "cd"], ")"),
    r"c=\binom{n}{k}": lambda s: s.put("c=").matrix("(", ["n", "k"], ")"),
    r"f=\begin{cases}0 & x\\ 1 & y\end{cases}": lambda s: s.put("f=").matrix("{", ["0x", "1y"], ""),
}


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("wanted", DISPLAYS)
def test_a_display_is_rebuilt_whatever_the_order_of_drawing(wanted, shuffled):
    [block] = DISPLAYS[wanted](Setter(250)).blocks(shuffled)
    assert (block.kind, [mark.value for mark in block.marks]) == (Kind.FORMULA, [wanted])
    assert "\\" not in latex2mathml.converter.convert(wanted)


def test_an_equation_keeps_its_number():
    setter = Setter(250).put("E=mc").scripts("2")
    setter.x = 480
    assert to_markdown(setter.words("(3)").blocks()).endswith("$$E=mc^{2}\\tag{3}$$\n")


def test_aligned_lines_are_one_display():
    setter = Setter(250).put("x=a+b")
    setter.x, setter.y = 255, 415
    assert "$$\\begin{aligned}x&=a+b\\\\ &=c\\end{aligned}$$" in to_markdown(setter.put("=c").blocks())


def test_a_formula_in_a_sentence_ends_where_the_prose_goes_on():
    setter = Setter().words("We know that ").put("x").scripts("2").put("≤").words("sin")
    setter.x += 1.7
    blocks = setter.put("y").words(", so the 3 roots cost $5 each.").blocks()
    assert to_markdown(blocks).endswith("We know that $x^{2}\\leq\\sin y$, so the 3 roots cost \\$5 each.\n")
    assert to_text(blocks) == "We know that x² ≤ sin y, so the 3 roots cost $5 each.\n"


@pytest.mark.parametrize("sign", ["µ", "×", "→", "±"])
def test_a_lone_sign_in_prose_is_no_formula(sign):
    [block] = Setter().words("It held 20 ").put(sign, font="Symbol").words("g of salt in all.").blocks()
    assert (block.text, block.marks) == (f"It held 20 {sign}g of salt in all.", ())


def test_a_display_that_cannot_be_rebuilt_is_never_written_as_latex():
    setter = Setter(250).put("y=").fraction("x", "2a").put("+z")
    setter.shapes.clear()
    [block] = setter.blocks()
    assert (block.kind, block.marks) == (Kind.FORMULA, ())


def test_a_root_that_is_drawn_as_a_path():
    setter = Setter(250).put("r=")
    start, setter.x = setter.x, setter.x + 8
    setter.shapes.append(Shape(start, 391, setter.put("pq").x + 1, 402, is_rectangle=False))
    assert to_markdown(setter.blocks()).endswith("$$r=\\sqrt{pq}$$\n")


def test_what_follows_an_operator_in_larger_type_is_not_its_script():
    setter = Setter().put("S=")
    setter.stacked(("∑", -3, 18, "SymbolMT", (0.75, 0.1)), ("i=1", -11, 7), ("n", 13, 7))
    assert r"S=\sum_{i=1}^{n}x+y" in to_markdown(setter.put("x+y").blocks())


def test_a_tall_bracket_is_not_closed_by_an_ordinary_one():
    tall, plain = {"font": "CMEX10", "ink": (0, 1.19), "rise": 8.5}, {"ink": (0.75, 0.25)}
    setter = Setter().put("y=").put("(", **tall).put("f").put("(", **plain).put("x").put(")", **plain).put("+z")
    assert r"y=\left(f(x)+z\right)" in to_markdown(setter.put(")", **tall).blocks())


def test_a_row_that_opens_with_a_square_bracket_parses():
    written = latex.environment("bmatrix", r"[a] & b\\ [c] & d")
    assert "[" not in written
    assert latex2mathml.converter.convert(written).count("<mtr>") == 2


def test_an_equation_keeps_its_number_beside_the_next_column():
    setter = Setter(150).put("E=mc").scripts("2")
    setter.x = 230
    setter.words("(3)").x = 260
    lines = setter.words("and the other column goes on").page().lines
    assert [span.latex for line in lines for span in line.spans if span.latex] == ["E=mc^{2}\\tag{3}"]


def test_an_equation_that_fills_its_column_keeps_its_number():
    setter = Setter(250).put("E=mc").scripts("2").put(",")
    setter.x += 5
    assert "\\tag{4}$$" in to_markdown(setter.words("(4)").blocks())


def test_a_sum_with_its_limit_may_stand_over_a_fractions_bar():
    setter = Setter(250).put("m=")
    start, setter.y = setter.x, 382
    end = setter.sum("i=1", "").put("xy").x
    setter.shapes.append(Shape(start, 397.2, end, 397.6))
    setter.x, setter.y = (start + end) / 2 - 2.5, 407
    assert [mark.value for mark in setter.put("n").blocks()[0].marks] == ["m=\\frac{\\sum_{i=1}xy}{n}"]


def test_an_items_number_is_no_part_of_its_formula_and_an_upright_argument_is():
    setter = Setter().words("So it holds; (3)").put("f").put("(", font="Math").words("a").put(")", font="Math")
    assert "(3)$f(\\mathrm{a})=b$" in to_markdown(setter.put("=b").words(" as was to be shown.").blocks())


def test_a_formula_that_breaks_before_its_last_number_is_whole():
    setter = Setter().words("The tide rises wherever the moon has passed and it is so that we have ").put("f(x)≤")
    setter.x, setter.y = 100, 413
    assert "$f(x)\\leq0$, as was shown." in to_markdown(setter.words("0, as was shown.").blocks())
