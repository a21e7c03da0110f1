"""Gives each page a route and the file a verdict, from the pages' figures and the fonts' health."""

from collections import Counter

from msgspec.structs import replace

from inspector.diagnosis.page_kinds import Judge
from inspector.model.diagnosis import Diagnosis, PageFacts, PageKind, Thresholds, Verdict
from inspector.model.facts import Facts
from inspector.model.fonts import FontFacts, FontHealth
from inspector.model.messages import Message
from inspector.model.page import Route
from inspector.model.phrases import joined

NEEDS_OCR = {
    PageKind.SCAN: Message.of("kind-scan", "scanned with no text layer"),
    PageKind.OUTLINED: Message.of("kind-outlined", "drawn as outlines"),
    PageKind.POOR_LAYER: Message.of("kind-poor-layer", "scanned with a poor text layer"),
    PageKind.TEXT_WITH_SCAN: Message.of("kind-text-with-scan", "partly a picture of text"),
}
TROUBLES = NEEDS_OCR | {PageKind.DAMAGED: Message.of("kind-damaged", "damaged")}
HAS_TEXT = (PageKind.TEXT, PageKind.TEXT_WITH_SCAN, PageKind.SCAN_WITH_LAYER, PageKind.POOR_LAYER)
MOST_FONTS_NAMED = 3


def judge(measured: list[PageFacts], fonts: list[FontFacts], thresholds: Thresholds) -> Diagnosis:
    """Stored figures may be judged again under other thresholds: any `kind` and `route` in them are ignored."""
    kinds = Judge(measured, thresholds)
    unsound = [font for font in fonts if font.health is not FontHealth.SOUND]
    garbled = {number for font in unsound for number in font.garbled_pages}
    pages = [_routed(page, kinds.kind_of(page), page.number in garbled) for page in measured]
    unsound = [font for font in unsound if font.health is not FontHealth.DAMAGED]
    verdict, reason = _verdict(pages, unsound, thresholds)
    count = max(len(pages), 1)
    return Diagnosis.of(
        verdict,
        reason,
        level=max(font.level for font in unsound) if verdict is Verdict.GARBLED else _level(pages, fonts),
        pages=pages,
        ocr_pages=[page.number for page in pages if page.route is Route.OCR],
        l1_avg_chars=round(sum(page.visible_characters + page.invisible_characters for page in pages) / count, 1),
        l2_img_ratio=round(sum(page.image_ratio for page in pages) / count, 3),
        l3_conf=kinds.layer_agreement,
    )


def verdict_with(facts: Facts, thresholds: Thresholds) -> Verdict:
    """What other thresholds would have said. A file with no pages on record keeps its verdict."""
    return judge(facts.pages, facts.fonts, thresholds).verdict if facts.pages else facts.diagnosis.verdict


def _routed(page: PageFacts, kind: PageKind, is_garbled: bool) -> PageFacts:
    if is_garbled and kind is PageKind.TEXT_WITH_SCAN:
        return replace(page, kind=kind, route=Route.REPAIR)
    if is_garbled and kind in HAS_TEXT:  # text that clips an image paints nothing, yet is no OCR layer
        kind = PageKind.TEXT
    if kind is PageKind.DAMAGED:
        route = Route.UNREAD
    else:
        route = Route.OCR if kind in NEEDS_OCR else Route.REPAIR if is_garbled else Route.TEXT
    return page if (page.kind, page.route) == (kind, route) else replace(page, kind=kind, route=route)


def _verdict(pages: list[PageFacts], unsound: list[FontFacts], thresholds: Thresholds) -> tuple[Verdict, Message]:
    counts = Counter(page.kind for page in pages)
    if counts[PageKind.DAMAGED] and counts[PageKind.DAMAGED] + counts[PageKind.BLANK] == len(pages):
        return Verdict.CORRUPT, Message.of(
            "no-page-recovered", "no page can be recovered: the file is damaged or cut short"
        )
    counts[PageKind.DAMAGED] = sum(
        bool(page.problem or page.loss) or (page.route is Route.REPAIR and not unsound) for page in pages
    )
    troubles = [_some_of(counts[kind], len(pages), words) for kind, words in TROUBLES.items() if counts[kind]]
    if unsound:
        return Verdict.GARBLED, joined([_garbling(unsound), *troubles])
    if not troubles:
        if any(counts[kind] for kind in HAS_TEXT):
            return Verdict.SKIP, Message.of("text-usable", "the text layer can be used as it is")
        return Verdict.SKIP, Message.of("no-words", "it has no words to read")
    is_usable = any(
        page.kind in HAS_TEXT and page.body_characters + page.invisible_characters >= thresholds.no_characters
        for page in pages
    )
    is_all_pictured = not (is_usable or counts[PageKind.TEXT_WITH_SCAN]) and any(counts[kind] for kind in NEEDS_OCR)
    return Verdict.OCR_REQUIRED if is_all_pictured else Verdict.PARTIAL, joined(troubles)


def _some_of(some: int, total: int, kind: Message) -> Message:
    if total == 1:
        return Message.of("only-page-is", "its one page is {kind}", kind=kind)
    if some == total:
        return Message.of("all-pages-are", "all {total:,} pages are {kind}", total=total, kind=kind)
    if some == 1:
        return Message.of("one-page-is", "1 of {total:,} pages is {kind}", total=total, kind=kind)
    return Message.of("some-pages-are", "{some:,} of {total:,} pages are {kind}", some=some, total=total, kind=kind)


def _garbling(fonts: list[FontFacts]) -> Message:
    if len(fonts) > MOST_FONTS_NAMED:
        return Message.of(
            "many-fonts-garbled", "the text of {count} fonts does not say what the page shows", count=len(fonts)
        )
    if names := ", ".join(font.name for font in fonts):
        return Message.of("fonts-garbled", "the text of {names} does not say what the page shows", names=names)
    return Message.of("unnamed-font-garbled", "the text of a font does not say what the page shows")


def _level(pages: list[PageFacts], fonts: list[FontFacts]) -> int:
    """The highest level whose figures were used."""
    if any(page.pictured_letters is not None or page.layer_agreements or page.text_pictures for page in pages):
        return 3
    by_pictures = any(page.kind not in (PageKind.TEXT, PageKind.POOR_LAYER) for page in pages)
    return max([2 if by_pictures else 1, *(font.level for font in fonts)])
