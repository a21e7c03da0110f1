"""From the pages' figures and the fonts' health to a route for each page and a verdict. It opens nothing."""

from collections import Counter

from msgspec.structs import replace

from inspector.diagnosis.page_kinds import Judge
from inspector.model.diagnosis import Diagnosis, PageFacts, PageKind, Thresholds, Verdict
from inspector.model.facts import Facts
from inspector.model.fonts import FontFacts, FontHealth
from inspector.model.page import Route

NEEDS_OCR = {
    PageKind.SCAN: "scanned with no text layer",
    PageKind.OUTLINED: "drawn as outlines",
    PageKind.POOR_LAYER: "scanned with a poor text layer",
}
TROUBLES = NEEDS_OCR | {PageKind.DAMAGED: "damaged"}
HAS_TEXT = (PageKind.TEXT, PageKind.SCAN_WITH_LAYER, PageKind.POOR_LAYER)
MOST_FONTS_NAMED = 3


def judge(measured: list[PageFacts], fonts: list[FontFacts], thresholds: Thresholds) -> Diagnosis:
    """Stored figures may be judged again under other thresholds: any `kind` and `route` in them are ignored."""
    kinds = Judge(measured, thresholds)
    unsound = [font for font in fonts if font.health is not FontHealth.SOUND]
    garbled = {number for font in unsound for number in font.garbled_pages}
    pages = [_routed(page, kinds.kind_of(page), page.number in garbled) for page in measured]
    verdict, reason = _verdict(pages, unsound, thresholds)
    count = max(len(pages), 1)
    return Diagnosis(
        verdict,
        reason,
        max(font.level for font in unsound) if verdict is Verdict.GARBLED else _level(pages, fonts),
        pages,
        [page.number for page in pages if page.route is Route.OCR],
        l1_avg_chars=round(sum(page.visible_characters + page.invisible_characters for page in pages) / count, 1),
        l2_img_ratio=round(sum(page.image_ratio for page in pages) / count, 3),
        l3_conf=kinds.layer_agreement,
    )


def verdict_with(facts: Facts, thresholds: Thresholds) -> Verdict:
    """What other thresholds would have said. A file with no pages on record keeps its verdict."""
    return judge(facts.pages, facts.fonts, thresholds).verdict if facts.pages else facts.diagnosis.verdict


def _routed(page: PageFacts, kind: PageKind, is_garbled: bool) -> PageFacts:
    if is_garbled and kind in HAS_TEXT:  # text that clips an image paints nothing, yet is no OCR layer
        kind = PageKind.TEXT
    if kind is PageKind.DAMAGED:
        route = Route.UNREAD
    else:
        route = Route.OCR if kind in NEEDS_OCR else Route.REPAIR if is_garbled else Route.TEXT
    return page if (page.kind, page.route) == (kind, route) else replace(page, kind=kind, route=route)


def _verdict(pages: list[PageFacts], unsound: list[FontFacts], thresholds: Thresholds) -> tuple[Verdict, str]:
    counts = Counter(page.kind for page in pages)
    if counts[PageKind.DAMAGED] and counts[PageKind.DAMAGED] + counts[PageKind.BLANK] == len(pages):
        return Verdict.CORRUPT, "no page can be recovered: the file is damaged or cut short"
    troubles = [f"{_some_of(counts[kind], len(pages))} {words}" for kind, words in TROUBLES.items() if counts[kind]]
    if unsound:
        return Verdict.GARBLED, "; ".join([_garbling(unsound), *troubles])
    if not troubles:
        has_text = any(counts[kind] for kind in HAS_TEXT)
        return Verdict.SKIP, "the text layer can be used as it is" if has_text else "it has no words to read"
    is_usable = any(
        page.kind in HAS_TEXT and page.body_characters + page.invisible_characters >= thresholds.no_characters
        for page in pages
    )
    is_all_pictured = not is_usable and any(counts[kind] for kind in NEEDS_OCR)
    return Verdict.OCR_REQUIRED if is_all_pictured else Verdict.PARTIAL, "; ".join(troubles)


def _some_of(some: int, total: int) -> str:
    if some == total:
        return "its one page is" if total == 1 else f"all {total:,} pages are"
    return f"{some:,} of {total:,} pages {'is' if some == 1 else 'are'}"


def _garbling(fonts: list[FontFacts]) -> str:
    names = ", ".join(font.name for font in fonts) if len(fonts) <= MOST_FONTS_NAMED else f"{len(fonts)} fonts"
    return f"the text of {names or 'a font'} does not say what the page shows"


def _level(pages: list[PageFacts], fonts: list[FontFacts]) -> int:
    """The highest that had a say."""
    if any(page.pictured_letters is not None or page.layer_agreements for page in pages):
        return 3
    by_pictures = any(page.kind not in (PageKind.TEXT, PageKind.POOR_LAYER) for page in pages)
    return max([2 if by_pictures else 1, *(font.level for font in fonts)])
