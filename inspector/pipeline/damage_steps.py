"""What damage means for a page's text, its hidden text and its fonts."""

from collections.abc import Collection

from msgspec.structs import replace

from inspector.fonts.tally import ODD_PAGE
from inspector.model.damage import Damage, DamagedPart
from inspector.model.diagnosis import PageFacts, Thresholds
from inspector.model.fonts import FontFacts, FontHealth
from inspector.model.geometry import area, intersection
from inspector.model.hidden import Concealment, HiddenText
from inspector.model.messages import Message
from inspector.model.page import Page
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges

LOSSES = {
    DamagedPart.CONTENT: Message.of("content-damaged", "its content is damaged, so words may be missing or wrong"),
    DamagedPart.FONT: Message.of("font-damaged", "a font is damaged, so words may be missing or wrong"),
    DamagedPart.IMAGE: Message.of("image-damaged", "a picture is damaged, so words may be missing"),
}
# These are declared in the file, and do not depend on how the page is drawn.
DECLARED = (Concealment.MARKED, Concealment.LAYER)


def note_losses(
    pages: list[Page], facts: list[PageFacts], hidden: list[HiddenText], damage: list[Damage], thresholds: Thresholds
) -> None:
    """Give a note to each page whose words are touched, and mark the hidden text that the damage may have hidden."""
    by_number = {page.number: (page, measured) for page, measured in zip(pages, facts, strict=True)}
    for each in damage:
        page, measured = by_number[each.pages[0]]
        doubtful = [text for text in hidden if text.page == page.number and _may_explain(each, text, page)]
        for text in doubtful:
            text.reason = Concealment.DAMAGE
        has_own_text = measured.body_characters + measured.invisible_characters >= thresholds.plenty_of_characters
        is_scan = each.part is DamagedPart.IMAGE and not has_own_text
        if (each.spoils_text or is_scan or any(text.letters for text in doubtful)) and not page.problem:
            page.problem = measured.loss = LOSSES[each.part]


def loss_warnings(pages: list[PageFacts], wanted: Collection[int]) -> list[Message]:
    """One line for all the damaged pages among those wanted."""
    if not (numbers := [page.number for page in pages if (page.loss or page.problem) and page.number in wanted]):
        return []
    template = "words may be missing or wrong on damaged pages: {pages}"
    return [Message.of("pages-damaged", template, pages=format_page_ranges(numbers, MOST_PAGE_RANGES))]


def undamaged(pages: list[Page], damage: list[Damage]) -> list[Page]:
    """The pages whose text can speak for their fonts. Damaged content is full of strings that mean nothing."""
    spoiled = {each.pages[0] for each in damage if each.part is DamagedPart.CONTENT}
    return [page for page in pages if page.number not in spoiled]


def excuse_fonts(fonts: list[FontFacts], damage: list[Damage]) -> list[FontFacts]:
    """The fonts, with none called garbled that damage spoiled."""
    broken = [each for each in damage if each.part is DamagedPart.FONT]
    untallied = {page for each in damage if each.part is DamagedPart.CONTENT for page in each.pages}
    titles = {font.title for font in fonts}
    return [_excused(font, [each for each in broken if _is_of(each, font, titles)], untallied) for font in fonts]


def _is_of(damage: Damage, font: FontFacts, titles: set[str]) -> bool:
    """By name, or by its pages where the name is of no use, as for a font that is missing."""
    if damage.name in titles:
        return damage.name == font.title
    return bool(font.garbled_pages) and {*font.garbled_pages} <= {*damage.pages}


def _excused(font: FontFacts, causes: list[Damage], untallied: set[int]) -> FontFacts:
    if not causes:
        if font.health is FontHealth.SOUND:
            return font
        return replace(font, garbled_pages=sorted(untallied.union(font.garbled_pages)))  # those pages may use it too
    # Damaged glyphs cannot correct the text, which is as good as it was unless its map suffered too.
    is_readable = font.health is FontHealth.FALSE_MAP and font.fluency > ODD_PAGE
    if font.health is FontHealth.SOUND or (is_readable and not any(each.spoils_text for each in causes)):
        return replace(font, health=FontHealth.SOUND, garbled_pages=[], misread=[])
    return replace(font, health=FontHealth.DAMAGED, misread=[])


def _may_explain(damage: Damage, text: HiddenText, page: Page) -> bool:
    if text.reason in DECLARED or text.reason.is_leftover:
        return False
    if damage.part is DamagedPart.IMAGE:
        return any(area(intersection(picture.box, text.box)) for picture in page.pictures)
    return True
