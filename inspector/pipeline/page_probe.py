"""Level 3: draws a page in doubt and looks at it. The heavy libraries load only once a picture calls for them."""

from collections.abc import Iterable

from msgspec.structs import replace

from inspector.diagnosis.page_facts import split_layer
from inspector.diagnosis.page_pictures import is_captioned_as_figure, large_pictures
from inspector.model.diagnosis import PageFacts
from inspector.model.errors import InspectorError
from inspector.model.geometry import Box, area, intersection
from inspector.model.messages import Message
from inspector.model.page import Line, Page
from inspector.model.settings import Settings
from inspector.ocr.print_rows import has_rows_of_print
from inspector.pdf.open import OpenPdf, empty_store, take_warnings
from inspector.pdf.pages import read_page
from inspector.pdf.render import Raster, RenderingError, render
from inspector.pdf.visibility.leftovers import is_prose
from inspector.text.languages import is_latin_or_east_asian, language_of
from inspector.text.misreadings import MISREADING, letters_of, share_found

# A book page at 110 ppi, and at 150: the least at which the recogniser can be trusted.
GLANCE_PIXELS = 1_150_000
READING_PIXELS = 2_200_000
POSTER_PIXELS = 8_000_000  # A0 at 72 ppi
THUMBNAIL_PIXELS = 4000
LIGHT_GREYS = bytes(range(150, 256))
# A page of print is mostly light paper, and a cover seldom is.
LEAST_PAPER = 0.75
# A page whose greys span less than this shows nothing.
LEAST_CONTRAST = 8
ANY_PPI = 1200  # high enough that the budget of pixels decides, even on a tiny page
PAGES_KEPT = 4  # whose decoded images MuPDF may hold
SAMPLED_LINES = 2
PICTURE_PPI, PICTURE_PIXELS = 130, 1_000_000
MOST_LINES_COMPARED = 4
# Of a line's letters. About half of them are found by chance in any other text.
LEAST_FOUND = 0.65


class Prober:
    def __init__(self, pdf: OpenPdf, settings: Settings) -> None:
        self._document = pdf.document
        self._thresholds = settings.thresholds
        self._models = settings.ocr.models
        self._counts: dict[object, int] = {}
        self._bodies: dict[object, bool] = {}
        self._last: tuple[object, Raster] | None = None
        self.pages_drawn = 0

    def count_letters(self, facts: PageFacts, needed: int, is_cover: bool, is_thorough: bool) -> int:
        """Letters that show on the page beyond its own text. A page that cannot be drawn gets a `problem`."""
        page = read_page(self._document, facts.number)
        # Slides share a background, which is looked at once.
        key = needed > self._thresholds.plenty_of_characters, facts.curves and page.number, _pictures_of(page)
        try:
            if key not in self._counts or not page.pictures:
                self._counts[key] = self._count_letters(page, needed, is_cover, is_thorough)
        except RenderingError:
            facts.problem = Message.of("picture-damaged", "its picture is damaged")
        return self._counts.get(key, 0)

    def check_layer(self, facts: PageFacts, count: int, is_suspect: bool) -> Iterable[float]:
        """Recognise some lines and look for each in the OCR layer. A suspect layer is tested where it looks wrong."""
        visible, layer = split_layer(read_page(self._document, facts.number), self._thresholds)
        text = " ".join(line.text for line in layer + visible)  # a line that is read may be the page's own text
        if not is_latin_or_east_asian(language_of(text)):
            return ()
        lines = self._read_lines(facts.number, count, _odd_spots(layer) if is_suspect else [])
        letters = letters_of(text)
        return (round(share_found(letters_of(line), letters), 3) for line in lines)

    def is_layer_false(self, facts: PageFacts) -> bool:
        """Whether the print says something else than the layer: at two of its lines, or at one that is a sentence."""
        from inspector.ocr import probe

        layer = split_layer(read_page(self._document, facts.number), self._thresholds)[1]
        text = " ".join(line.text for line in layer)
        if not layer or not is_latin_or_east_asian(language_of(text)):
            return False
        aimed = [line for x, y in facts.misfits for line in layer if line.x0 < x < line.x1 and line.y0 < y < line.y1]
        longest = sorted(layer, key=lambda line: (not any(map(str.isdigit, line.text)), -len(line.text)))
        lines = list({id(line): line for line in aimed + longest}.values())[:MOST_LINES_COMPARED]
        spots = [((line.x0 + line.x1) / 2, (line.y0 + line.y1) / 2) for line in lines]
        letters, wrong = letters_of(text), 0
        try:
            readings = probe.read_at(self._draw(facts.number, READING_PIXELS), spots, self._models)
        except RenderingError:
            return False
        for index, (line, reading) in enumerate(zip(lines, readings, strict=True)):
            if reading and share_found(letters_of(reading), letters) < LEAST_FOUND:
                wrong += 2 if is_prose(line.text) and not MISREADING.search(line.text) else 1
            elif reading and not wrong and index + 1 >= len(aimed):
                break
        return wrong >= 2

    def find_text_pictures(self, facts: PageFacts) -> tuple[Box, ...]:
        """The pictures that hold prose or a table, unless a caption calls them figures."""
        page, found = read_page(self._document, facts.number), list[Box]()
        for box in large_pictures(page):
            is_page = area(box) > self._thresholds.scan_coverage * page.width * page.height
            if not any(area(intersection(box, other)) for other in found) and self._holds_text(page, box, is_page):
                found.append(box)
        return tuple(found)

    def shows_only_figures(self, facts: PageFacts) -> bool:
        """Whether the letters in its pictures belong to screenshots, charts and diagrams."""
        page = read_page(self._document, facts.number)
        return bool(boxes := large_pictures(page)) and not any(self._holds_text(page, box, True) for box in boxes)

    def foreign_script(self, facts: PageFacts) -> str:
        from inspector.ocr import probe

        try:
            return probe.foreign_script(self._draw(facts.number, READING_PIXELS), self._models)
        except InspectorError:  # the page cannot be drawn, or OCR has no model: both are reported when it is read
            return ""

    def _holds_text(self, page: Page, box: Box, in_any_layout: bool) -> bool:
        if is_captioned_as_figure(page, box):
            return False
        # Slides share a background, which is looked at once.
        within = replace(
            page, pictures=[each for each in page.pictures if area(intersection(each.box, box)) > area(box) / 2]
        )
        key = box, in_any_layout, _pictures_of(within) or page.number
        if key not in self._bodies:
            self._bodies[key] = self._has_body(page, box, in_any_layout)
        return self._bodies[key]

    def _has_body(self, page: Page, box: Box, in_any_layout: bool) -> bool:
        try:
            raster = self._draw(page.number, PICTURE_PIXELS, box)
        except RenderingError:
            return False
        known = [line.box for line in page.lines if area(intersection(line.box, box))]
        known += [other for other in large_pictures(page) if area(other) < area(box) and area(intersection(other, box))]
        if not has_rows_of_print(raster, known):
            return False
        from inspector.ocr.text_pictures import holds_text

        return holds_text(raster, known, in_any_layout)

    def sample_words(self, facts: PageFacts) -> str:
        return " ".join(self._read_lines(facts.number, SAMPLED_LINES, []))

    def text_of(self, facts: PageFacts) -> str:
        return " ".join(line.text for line in read_page(self._document, facts.number).lines)

    def _count_letters(self, page: Page, needed: int, is_cover: bool, is_thorough: bool) -> int:
        take_warnings()
        if is_cover or not (page.pictures or page.shapes):
            greys = render(self._document, page.number, most_pixels=THUMBNAIL_PIXELS).samples
            is_dark = len(greys.translate(None, LIGHT_GREYS)) > (1 - LEAST_PAPER) * len(greys)
            if max(greys) == min(greys) or (is_cover and is_dark):
                return 0
        from inspector.ocr import probe

        # The first page of a scan that is looked at is also the one whose script is read, so one drawing serves both.
        least = GLANCE_PIXELS if self.pages_drawn or page.lines else READING_PIXELS
        raster = self._draw(page.number, max(least, min(round(page.width * page.height), POSTER_PIXELS)))
        if page.pictures and take_warnings() and probe.contrast_of(raster) < LEAST_CONTRAST:
            raise RenderingError(Message.of("page-shows-nothing", "page {page} shows nothing", page=page.number))
        return probe.count_letters(raster, [line.box for line in page.lines], needed, is_thorough, self._models)

    def _read_lines(self, number: int, count: int, spots: list[tuple[float, float]]) -> Iterable[str]:
        from inspector.ocr import probe

        try:
            return probe.read_some_lines(self._draw(number, READING_PIXELS), count, spots, self._models)
        except RenderingError:
            return []

    def _draw(self, number: int, pixels: int, picture: Box | None = None) -> Raster:
        """The page in grey, or one picture of it in colour."""
        if self._last and self._last[0] == (number, pixels, picture):
            return self._last[1]
        self.pages_drawn += 1
        if self.pages_drawn % PAGES_KEPT == 0:
            empty_store()
        ppi = PICTURE_PPI if picture else ANY_PPI
        self._last = (number, pixels, picture), render(self._document, number, ppi, picture, pixels, bool(picture))
        return self._last[1]


def _pictures_of(page: Page) -> tuple[object, ...]:
    """Equal for pages that show the same images. Uncompressed ones of a size all look alike, so they never are."""
    return tuple(
        (each.box, each.width, each.height, page.number if each.codec == "none" else each.stored_bytes)
        for each in page.pictures
    )


def _odd_spots(layer: list[Line]) -> list[tuple[float, float]]:
    return [
        (line.x0 + (line.x1 - line.x0) * (found.start() + 1) / len(line.text), (line.y0 + line.y1) / 2)
        for line in layer
        if (found := MISREADING.search(line.text))
    ]
