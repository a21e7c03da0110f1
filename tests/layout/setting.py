"""Sets pages as plain values, in a font whose Latin letters are all half an em wide."""

import textwrap

from inspector import layout
from inspector.document.model import Kind
from inspector.model.outline import Outline
from inspector.model.page import Line, Page, Span
from inspector.text.join_lines import is_unspaced

SIZE, PITCH, LEFT, TOP = 10, 13, 100, 120
CHINESE = [
    "清晨的渡口还没有行人，守船的老人先把缆绳一根一根解开，又仔细看了看昨夜涨上来的河水和天边的云，才慢慢点起炉火。",
    "镇上的邮差每逢单日过河一次，他的帆布包里装着报纸和家信，偶尔也有从远方寄来的种子、药品和孩子们盼望很久的图画书。",
    "到了冬天河面结起薄冰，渡船便停在岸边修补，两岸的人只好绕道上游的石桥，来回要多走十几里弯弯曲曲的山路才能到家。",
]


def line(text, x=LEFT, y=TOP, size=SIZE, font="Serif", style=0, **paint):
    right = x + size * sum(1 if is_unspaced(character) else 0.5 for character in text)
    span = Span(text, x, right, y, size, font, style, **paint)
    return Line(text, x, y - 0.8 * size, right, y + 0.2 * size, [span], span)


def stack(texts, x=LEFT, y=TOP, pitch=PITCH, **look):
    return [line(text, x, y + pitch * index, **look) for index, text in enumerate(texts)]


def wrap(text, width=80):
    """`width` is in half ems."""
    if text.isascii():
        return textwrap.wrap(text, width)
    return [text[start : start + width // 2] for start in range(0, len(text), width // 2)]


def flow(paragraphs, x=LEFT, y=TOP, width=80, **look):
    """Paragraphs with a blank line after each."""
    return [
        row for row in stack([row for text in paragraphs for row in [*wrap(text, width), ""]], x, y, **look) if row.text
    ]


def sheets(*contents, **fields):
    return [Page(number, 600, 800, lines, **fields) for number, lines in enumerate(contents, 1)]


def compose(pages, entries=(), clean=True, part_size=64):
    """The blocks and the removals."""
    parts = [pages[start : start + part_size] for start in range(0, len(pages), part_size)]
    style = layout.learn([layout.measure(part) for part in parts])
    return layout.assemble([layout.lay_out(part, style, clean) for part in parts], style, Outline(list(entries)))


def blocks_of(*contents, **options):
    return compose(sheets(*contents), **options)[0]


def texts_of(*contents, **options):
    return [block.text for block in blocks_of(*contents, **options)]


def headings_of(*contents, **options):
    return [(block.level, block.text) for block in blocks_of(*contents, **options) if block.kind is Kind.HEADING]
