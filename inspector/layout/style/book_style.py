"""Learns how a book is set: its body size, line pitch, margins, fonts and furniture."""

from collections import Counter, defaultdict

from msgspec import Struct

from inspector.layout.furniture.running_heads import Strips, find_furniture
from inspector.layout.furniture.watermarks import Stamp
from inspector.layout.style.measures import Measures, Sheet, add_up
from inspector.layout.style.typefaces import family_of, find_bold_fonts, find_code_fonts
from inspector.model.page import BOLD, Line
from inspector.model.tags import Tag

# In ems: from solid to double spacing.
TIGHTEST_PITCH, USUAL_PITCH, WIDEST_PITCH = 0.9, 1.4, 2.5
# The share of long lines that may stick out past a margin.
OVERHANG = 0.08
# Lines that must agree before a pitch or a margin is believed.
WITNESSES = 3
# The share of long lines that end where the next one does, in justified text.
JUSTIFIED = 0.4
# Against the body's size: the least that makes display type.
DISPLAY_SIZE = 1.12
# The share of the text that makes a font one of the body's.
BODY_FONT = 0.08
# On slides, the body's size is more than this share of the height, or a page holds fewer ems of text than this.
SLIDE_TYPE, SLIDE_TEXT = 1 / 40, 350
DEFAULT_SIZE = 10.0


class BookStyle(Struct):
    page_count: int
    size: float  # of the body
    pitches: dict[float, float]  # by rounded size
    margins: dict[Sheet, tuple[float, float]]
    is_justified: bool
    spells_out_spaces: bool  # Korean lines that wrap between words end in a space
    body_fonts: frozenset[str]
    code_fonts: frozenset[str]
    bold_fonts: frozenset[str]
    furniture: Strips
    watermarks: frozenset[Stamp]
    tags: dict[int, list[Tag]]  # those of headings and list items, by page
    slide_height: int  # 0 unless the pages are slides

    def pitch(self, size: float) -> float:
        """From baseline to baseline. A size that the book hardly uses is taken to be leaded as its body is."""
        if pitch := self.pitches.get(round(size)):
            return pitch
        return size * self.pitches.get(round(self.size), USUAL_PITCH * self.size) / self.size

    def is_bold(self, row: Line) -> bool:
        """All of it, but for punctuation and code."""
        if not (row.main.style & BOLD or row.main.font in self.bold_fonts):
            return False
        light = [span for span in row.spans if not span.style & BOLD and span.font not in self.bold_fonts]
        return all(span.font in self.code_fonts or not any(map(str.isalnum, span.text)) for span in light)


def learn(parts: list[Measures]) -> BookStyle:
    book = add_up(parts)
    code_fonts = find_code_fonts(book)
    sizes, families = Counter[float](), Counter[str]()
    for (font, _, size), count in book.letters.items():
        if font not in code_fonts:
            sizes[size] += count
            families[family_of(font)] += count
    size, least = _body_size(sizes), BODY_FONT * families.total()
    return BookStyle(
        book.page_count,
        size,
        _pitches(book.pitches),
        _margins(book, size),
        is_justified=book.flush[True] >= max(JUSTIFIED * book.flush.total(), WITNESSES),
        spells_out_spaces=book.spaced_korean >= WITNESSES,
        body_fonts=frozenset(font for font, _, _ in book.letters if families[family_of(font)] > least),
        code_fonts=code_fonts,
        bold_fonts=find_bold_fonts(book),
        furniture=find_furniture(book.edges, size, book.page_count),
        watermarks=frozenset(stamp for stamp, count in book.stamps.items() if 2 * count > max(book.page_count, 2)),
        tags=book.tags,
        slide_height=_slide_height(book, size),
    )


def _body_size(sizes: Counter[float]) -> float:
    """The size with the most text, counting near sizes with it because OCR's are scattered."""
    if not any(sizes):
        return DEFAULT_SIZE
    common = [size for size, _ in sizes.most_common(12) if size]
    return max(
        common, key=lambda size: sizes[size] + sum(n for near, n in sizes.items() if abs(near - size) < size / 25)
    )


def _slide_height(book: Measures, size: float) -> int:
    """Slides are wider than high, and have large type or little of it."""
    width, height = max(book.sheets, key=book.sheets.__getitem__, default=(0, 0))
    is_sparse = size > SLIDE_TYPE * height or book.letters.total() < SLIDE_TEXT * book.sampled_pages
    return height if width > height and is_sparse and book.page_count >= WITNESSES else 0


def _pitches(steps: Counter[tuple[float, float]]) -> dict[float, float]:
    pitches: dict[float, float] = {}
    for (size, step), count in steps.most_common():
        if count > 1 and TIGHTEST_PITCH * size <= step <= WIDEST_PITCH * size:
            pitches.setdefault(size, step)
    return pitches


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
