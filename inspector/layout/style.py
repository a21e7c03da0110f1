"""Learns how a book is set: its body size, line pitch, margins, fonts and furniture."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from msgspec import Struct, field

from inspector.layout.frames import Frame, split_frames
from inspector.layout.furniture import Depths, EdgeRow, edge_rows, find_furniture
from inspector.layout.watermarks import Stamp, stamps
from inspector.layout.wrapping import first_word_width
from inspector.model.page import MONOSPACE, Page

# In ems. A shorter line says nothing of margins or pitch, as it may never have wrapped.
LONG_LINE = 14
# In ems: from solid to double spacing.
TIGHTEST_PITCH, USUAL_PITCH, WIDEST_PITCH = 0.9, 1.4, 2.5
# The share of long lines that may stick out past a margin.
OVERHANG = 0.08
# Lines that must agree before a pitch or a margin is believed.
WITNESSES = 3
# Pages of a part whose every line is measured. More would only repeat what these say.
SAMPLED_PAGES = 24
# Shares of long lines: that end where the next one does, in justified text; of equal advance, in a code font.
JUSTIFIED = 0.4
EVEN_ADVANCE = 0.7
# With this share of the text, a fixed-width font is what the book was typed in.
TYPESCRIPT = 0.85
# Fewer letters than this may have one advance by chance.
TELLING_LETTERS = 10
# A line that ends before this share of the way to the right margin is in a narrower column.
RAGGED = 0.85
# In ems. Lines that seem to leave more were ended by their writer.
MOST_SLACK = 2
# Against the body's size: the least that makes display type.
DISPLAY_SIZE = 1.12
# In ems. Chinese characters are all one width too, but wider.
WIDEST_LETTER = 0.7
DEFAULT_SIZE = 10.0
CODE_FONT = re.compile(
    r"mono(?!type)|courier|consol|menlo|typewriter|(?<!uni)code|(?:cm|sf|ec|tx|t1x)[bis]?tt|nimbusmon|monaco", re.I
)
BOLD_FONT = re.compile(r"bold|black|heavy|demi|-medi(?:ital)?$|cmbx|sfbx", re.IGNORECASE)

HANGUL_END = re.compile("[\uac00-\ud7a3] ?$")

Sheet = tuple[int, int]  # a page's width, and whether its number is odd


class Measures(Struct):
    """What some pages show. The measures of a book's parts add up."""

    page_count: int = 0
    letters: Counter[tuple[str, int, float]] = field(default_factory=Counter)  # by font, style and size
    pitches: Counter[tuple[float, float]] = field(default_factory=Counter)  # by size and step to the next line
    lefts: Counter[tuple[Sheet, int]] = field(default_factory=Counter)
    rights: Counter[tuple[Sheet, int]] = field(default_factory=Counter)
    reaches: Counter[tuple[Sheet, int]] = field(default_factory=Counter)  # where a line would end with the next word
    advances: set[tuple[str, float, int]] = field(default_factory=set)  # font, ems a letter, letters
    flush: Counter[bool] = field(default_factory=Counter)
    stamps: Counter[Stamp] = field(default_factory=Counter)
    edges: list[EdgeRow] = []
    spaced_korean: int = 0  # long lines that end in Hangul and a space


class BookStyle(Struct):
    page_count: int
    size: float  # of the body
    pitches: dict[float, float]  # by rounded size
    margins: dict[Sheet, tuple[float, float]]
    slack: float | None  # the room, beyond the next word, that wrapped lines leave; None in justified text
    spells_out_spaces: bool  # Korean lines that wrap between words end in a space
    body_fonts: frozenset[str]
    code_fonts: frozenset[str]
    bold_fonts: frozenset[str]
    furniture: Depths
    watermarks: frozenset[Stamp]

    def pitch(self, size: float) -> float:
        return (
            self.pitches.get(round(size))
            or size * self.pitches.get(round(self.size), USUAL_PITCH * self.size) / self.size
        )


def sheet_of(page: Page) -> Sheet:
    return round(page.width), page.number % 2


def measure(pages: list[Page]) -> Measures:
    measures = Measures(len(pages))
    stride = len(pages) // SAMPLED_PAGES | 1  # odd, to see both left and right pages
    for index, page in enumerate(pages):
        frames = split_frames(page)
        for frame in frames:
            measures.stamps.update(stamps(frame))
            if not frame.is_slanted:
                measures.edges += edge_rows(frame)
        if frames and index % stride == 0:
            _measure_type(frames[0], measures)
    return measures


def learn(parts: list[Measures]) -> BookStyle:
    book = Measures(sum(part.page_count for part in parts), edges=[row for part in parts for row in part.edges])
    for part in parts:
        book.spaced_korean += part.spaced_korean
        for name in "letters", "pitches", "lefts", "rights", "reaches", "advances", "flush", "stamps":
            getattr(book, name).update(getattr(part, name))
    code_fonts = _code_fonts(book)
    sizes, fonts = Counter[float](), Counter[str]()
    for (font, _, size), count in book.letters.items():
        if font not in code_fonts:
            sizes[size] += count
            fonts[font] += count
    size = _body_size(sizes)
    bold = {font for font, _, _ in book.letters if BOLD_FONT.search(font)}
    margins = _margins(book, size)
    return BookStyle(
        book.page_count,
        size,
        _pitches(book.pitches),
        margins,
        slack=_slack(book, margins, size),
        spells_out_spaces=book.spaced_korean >= WITNESSES,
        body_fonts=frozenset(font for font, count in fonts.items() if count > OVERHANG * fonts.total()),
        code_fonts=code_fonts,
        bold_fonts=frozenset(bold),
        furniture=find_furniture(book.edges, size, book.page_count),
        watermarks=frozenset(stamp for stamp, count in book.stamps.items() if 2 * count > max(book.page_count, 2)),
    )


def _measure_type(frame: Frame, measures: Measures) -> None:
    lines, sheet = frame.page.lines, sheet_of(frame.page)
    letters = measures.letters
    for line in lines:
        span = line.main
        letters[span.font, span.style, round(span.size, 1)] += round((line.x1 - line.x0) / (span.size or 1))
    long = [line for line in lines if line.x1 - line.x0 > LONG_LINE * line.main.size > 0]
    measures.lefts.update([(sheet, round(line.x0)) for line in long])
    measures.rights.update([(sheet, round(line.x1)) for line in long])
    measures.reaches.update([
        (sheet, round(a.x1 + first_word_width(b.text, b.main.size)))
        for a, b in pairwise(long)
        if b.text[0].islower() and a.text[-1].islower() and abs(a.x0 - b.x0) < 1 and not a.main.style & MONOSPACE
    ])  # fmt: skip
    measures.spaced_korean += sum([line.text[-1] == " " and bool(HANGUL_END.search(line.text[-2:])) for line in long])
    measures.flush.update([abs(a.x1 - b.x1) < 1 for a, b in pairwise(long) if not a.main.style & MONOSPACE])
    measures.pitches.update([
        (round(a.main.size), round(2 * (b.main.baseline - a.main.baseline)) / 2)
        for a, b in pairwise(lines)
        if a.x1 - a.x0 > LONG_LINE * a.main.size and b.x0 < a.x1 and a.text[-1] not in ".。:："
    ])  # fmt: skip
    for span in [] if frame.is_noisy else [line.main for line in lines if line.main.size]:
        text = span.text.rstrip()
        if len(text) > TELLING_LETTERS and text[2:6].isalpha():
            measures.advances.add((span.font, round((span.x1 - span.x0) / span.size / len(text), 2), len(text)))


def _body_size(sizes: Counter[float]) -> float:
    """The size with the most text, counting near sizes with it because OCR's are scattered."""
    if not any(sizes):
        return DEFAULT_SIZE
    common = [size for size, _ in sizes.most_common(12) if size]
    return max(
        common, key=lambda size: sizes[size] + sum(n for near, n in sizes.items() if abs(near - size) < size / 25)
    )


def _code_fonts(book: Measures) -> frozenset[str]:
    """Known by name or by even advance. A font's own flag is often set on Chinese faces, so it is not enough."""
    shares = Counter[str]()
    for (font, _, _), count in book.letters.items():
        shares[font] += count
    flagged = {font for font, style, _ in book.letters if style & MONOSPACE}
    advances: defaultdict[str, Counter[float]] = defaultdict(Counter)
    for font, advance, _ in book.advances:
        advances[font][advance] += 1
    fonts = {font for font in shares if CODE_FONT.search(font)}
    for font, counts in advances.items():
        advance, count = counts.most_common(1)[0]
        is_even = advance < WIDEST_LETTER and count >= EVEN_ADVANCE * counts.total()
        if (
            is_even
            and count >= (2 if font in flagged else 3 * WITNESSES)
            and (font in flagged or 2 * shares[font] < shares.total())
        ):
            fonts.add(font)
    return frozenset(fonts if sum([shares[font] for font in fonts]) < TYPESCRIPT * shares.total() else ())


def _pitches(steps: Counter[tuple[float, float]]) -> dict[float, float]:
    pitches: dict[float, float] = {}
    for (size, step), count in steps.most_common():
        if count > 1 and TIGHTEST_PITCH * size <= step <= WIDEST_PITCH * size:
            pitches.setdefault(size, step)
    return pitches


def _slack(book: Measures, margins: dict[Sheet, tuple[float, float]], size: float) -> float | None:
    """Next to none where a typesetter filled the lines, and more where they were wrapped by counting letters."""
    if book.flush[True] >= max(JUSTIFIED * book.flush.total(), WITNESSES):
        return None
    spares = sorted(
        margins[sheet][1] - reach for sheet, reach in book.reaches.elements() if reach > RAGGED * margins[sheet][1]
    )
    return min(max(0.0, spares[-1 - len(spares) // 20]), MOST_SLACK * size) if spares else 0.0


def _margins(book: Measures, size: float) -> dict[Sheet, tuple[float, float]]:
    lefts: defaultdict[Sheet, list[int]] = defaultdict(list)
    rights: defaultdict[Sheet, list[int]] = defaultdict(list)
    for edges, counted in (lefts, book.lefts), (rights, book.rights):
        for (sheet, x), count in sorted(counted.items()):
            edges[sheet] += [x] * count
    margins = {}
    for sheet, ends in rights.items():
        outliers = int(OVERHANG * len(ends))
        left, right = lefts[sheet][outliers], ends[-1 - outliers]
        is_witnessed = sum(end > right - 3 * size for end in ends) > 1
        margins[sheet] = float(left), float(right if is_witnessed else max(right, sheet[0] - 2 * left))
    return margins
