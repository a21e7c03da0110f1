"""Says what each page is from its figures, and which pages the figures leave in doubt."""

from statistics import fmean

from inspector.diagnosis.page_pictures import LEAST_SHARE
from inspector.model.diagnosis import PageFacts, PageKind, Thresholds

# Multiples of `plenty_of_characters`: the letters that a picture must show for its page to need OCR.
ON_A_FULL_PAGE = 0.5  # more than a library's stamp or a plate's number
ON_A_COVER = 2  # more than a title, an author and a publisher
IN_A_FIGURE = 3  # more than a diagram's labels
# With this many times plenty, visible text is the page's own, and what lies behind it is a background.
MORE_THAN_A_STAMP = 10
# In a file with no text at all, one word is worth reading.
A_WORD = 3
LONGEST_PAGE_NUMBER = 3
# A letter with one scanned page has no cover.
LEAST_PAGES_OF_A_BOOK = 2

# Misreadings for each character of an OCR layer. Sound prose has under 0.001, and code or formulas up to 0.003.
SUSPECT_LAYER = 0.003
JUNK_LAYER = 0.025
# A suspect layer is probed at its odd spots, and cleared only if it errs this share of what another may.
SUSPECT_ALLOWANCE = 1 / 3
# With this many lines probed, the worst is left out: it may be a heading or a part of a figure.
LINES_TO_SPARE_ONE = 4


class Judge:
    """The judgement of a page depends on its file: whether that has any text, and how good its OCR layer is."""

    def __init__(self, pages: list[PageFacts], thresholds: Thresholds) -> None:
        self._limits = thresholds
        worded = sum(page.body_characters + page.invisible_characters >= thresholds.no_characters for page in pages)
        self.has_text = worded > 0
        self._covers = {1, pages[-1].number} if worded >= max(LEAST_PAGES_OF_A_BOOK, len(pages) / 2) else set()
        slides = sum(page.width > page.height and page.body_characters >= thresholds.no_characters for page in pages)
        self._is_deck = slides > len(pages) / 2
        self.layered = [page for page in pages if self._has_layer(page) and not self._has_junk(page)]
        characters = sum(page.invisible_characters for page in self.layered)
        self.is_layer_suspect = sum(page.misreadings for page in self.layered) > SUSPECT_LAYER * characters
        self.layer_agreement = self._mean_agreement([share for page in self.layered for share in page.layer_agreements])

    def is_layer_beyond_hope(self, agreements: list[float], lines: int) -> bool:
        """Whether it would be poor even if the rest of so many lines agreed in full."""
        at_best = self._mean_agreement(agreements + [1.0] * (lines - len(agreements)))
        return at_best is not None and self._falls_short(at_best)

    def kind_of(self, page: PageFacts) -> PageKind:
        """A page in doubt that has not been probed is taken to need OCR."""
        if page.problem:
            return PageKind.DAMAGED
        if self._has_layer(page):
            is_poor = page.has_false_layer or self._has_junk(page) or self._is_layer_poor()
            return PageKind.POOR_LAYER if is_poor else PageKind.SCAN_WITH_LAYER
        needed = self.letters_needed(page)
        if needed and (page.pictured_letters is None or page.pictured_letters >= needed):
            return PageKind.OUTLINED if self.has_outlines(page) else PageKind.SCAN
        if page.text_pictures:
            return PageKind.TEXT_WITH_SCAN
        if page.visible_characters or page.invisible_characters:
            return PageKind.TEXT
        return PageKind.PICTURE if page.image_ratio or page.curves else PageKind.BLANK

    def letters_needed(self, page: PageFacts) -> int:
        """How many letters a probe must find beyond the text for the page to need OCR. 0 if there is no doubt."""
        limits, body, plenty = self._limits, page.body_characters, self._limits.plenty_of_characters
        if page.problem or self._has_layer(page):
            return 0
        if not self.has_text:
            if not page.visible_characters + page.invisible_characters:
                return A_WORD
            return limits.no_characters if page.image_ratio or page.curves else 0
        is_bare, is_covered = body < limits.no_characters, page.image_ratio > limits.scan_coverage
        if self.is_cover(page):
            in_doubt = is_bare and (is_covered or page.outlined_letters >= plenty)
            return ON_A_COVER * plenty if in_doubt else 0
        if self._is_slide(page) and not self.has_outlines(page):
            return 0
        if is_covered and body < MORE_THAN_A_STAMP * plenty:
            return max(round(ON_A_FULL_PAGE * plenty), body, 1)
        if is_bare and self.has_outlines(page):
            return plenty
        has_figure = page.image_ratio >= limits.no_scan_coverage and body < plenty
        if has_figure or page.outlined_letters > max(IN_A_FIGURE * plenty, 4 * body):
            return max(IN_A_FIGURE * plenty, body)
        return 0

    def may_have_pasted_text(self, page: PageFacts) -> bool:
        """Whether it is a page of text with enough pictures on it to hold some more."""
        return page.image_ratio >= LEAST_SHARE and self.kind_of(page) is PageKind.TEXT and not self._has_layer(page)

    def is_figure_page(self, page: PageFacts) -> bool:
        """Whether its picture lies within the margins, in a file with text, and so may be a figure."""
        return self.has_text and not self.has_outlines(page) and page.image_ratio <= self._limits.scan_coverage

    def is_cover(self, page: PageFacts) -> bool:
        return page.number in self._covers

    def has_outlines(self, page: PageFacts) -> bool:
        """Whether any words beyond the text would be in paths, and not in images."""
        if page.image_ratio > self._limits.scan_coverage:
            return False
        has_rows = page.outlined_letters >= self._limits.no_characters
        return has_rows or (page.curves > 0 and page.image_ratio < self._limits.no_scan_coverage / 10)

    def _is_slide(self, page: PageFacts) -> bool:
        """A slide with text of its own is no scan, whatever its background and its pictures show."""
        return self._is_deck and page.width > page.height and page.visible_characters > LONGEST_PAGE_NUMBER

    def _has_layer(self, page: PageFacts) -> bool:
        return page.invisible_characters >= max(self._limits.no_characters, page.body_characters)

    def _has_junk(self, page: PageFacts) -> bool:
        characters = max(page.invisible_characters, IN_A_FIGURE * self._limits.plenty_of_characters)
        return page.misreadings > JUNK_LAYER * characters

    def _mean_agreement(self, agreements: list[float]) -> float | None:
        spares_one = len(agreements) >= LINES_TO_SPARE_ONE and not self.is_layer_suspect
        kept = sorted(agreements)[1:] if spares_one else agreements
        return round(fmean(kept), 3) if kept else None

    def _is_layer_poor(self) -> bool:
        if self.layer_agreement is None:
            return self.is_layer_suspect
        return self._falls_short(self.layer_agreement)

    def _falls_short(self, agreement: float) -> bool:
        allowed = (1 - self._limits.layer_agreement) * (SUSPECT_ALLOWANCE if self.is_layer_suspect else 1)
        return 1 - agreement > allowed
