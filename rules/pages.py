"""Pages whose words are not in a usable text layer."""

from collections.abc import Iterator
from statistics import fmean

from inspector import Facts, Finding, Message, Severity, rule
from inspector.model.condition import Condition
from inspector.model.diagnosis import PageFacts, PageKind


@rule("page-scanned", Severity.WARNING)
def page_scanned(facts: Facts) -> Iterator[Finding]:
    """A page's words are in an image, so they cannot be searched or copied. A line stamped on a scan does not
    change that. Covers, illustrations and photographs behind real text are not scans.

    `inspector extract` and `inspector archive` read these pages by OCR. Check figures and names in the result.
    """
    if pages := _of_kind(facts, PageKind.SCAN):
        ratio = fmean(page.image_ratio for page in pages)
        characters = round(fmean(page.visible_characters for page in pages))
        if characters:
            text = Message.of("real-characters", "{count} characters of real text to a page", count=characters)
        else:
            text = Message.of("no-text-layer", "no text layer")
        message = Message.of(
            "pages-scanned",
            "{pages} scanned: images cover {ratio:.0%}, with {text}",
            pages=_counted(pages),
            ratio=ratio,
            text=text,
        )
        yield Finding.of(message, _numbers(pages), {"image_ratio": round(ratio, 3), "characters": characters})
    if pages := _of_kind(facts, PageKind.SCAN_WITH_LAYER):
        yield Finding.of(
            Message.of("pages-with-layer", "{pages} scanned, with a usable text layer", pages=_counted(pages)),
            _numbers(pages),
            {"agreement": facts.diagnosis.l3_conf},
            severity=Severity.INFO,
            advice=Message.of(
                "pages-with-layer-advice", "The layer is used as it is. To read the scans afresh, pass `--method ocr`."
            ),
        )


@rule("picture-holds-text", Severity.WARNING)
def picture_holds_text(facts: Facts) -> Iterator[Finding]:
    """A page has text of its own, and also a picture of prose or of a table, whose words cannot be searched or
    copied. Charts, diagrams, screenshots and whatever a caption calls a figure are not reported.

    `inspector extract` and `inspector archive` read these pictures by OCR. Check figures and names in the result.
    """
    if pages := _of_kind(facts, PageKind.TEXT_WITH_SCAN):
        boxes = [{"page": page.number, "box": box} for page in pages for box in page.text_pictures]
        message = Message.of("pages-partly-pictured", "{pages} partly a picture of text", pages=_counted(pages))
        yield Finding.of(message, _numbers(pages), {"boxes": boxes})


@rule("scan-needs-language", Severity.WARNING)
def scan_needs_language(facts: Facts) -> Iterator[Finding]:
    """A scan seems to be in a script that the bundled OCR engine cannot read, such as Cyrillic, Greek, Arabic or
    Vietnamese. One scanned page of a file is sampled.

    Install Tesseract with that language; `inspector doctor` lists those present. Until then such lines are marked as
    unread.
    """
    if pages := [page for page in facts.pages if page.foreign_script]:
        message = Message.of("scan-needs-language", "the scan seems to be in a script that needs Tesseract")
        yield Finding.of(message, _numbers(pages), {"language": pages[0].foreign_script})


@rule("page-outlined", Severity.WARNING)
def page_outlined(facts: Facts) -> Iterator[Finding]:
    """A page's letters were turned into drawings, as is often done for a printer. They look sharp, but there
    is no text to search or copy.

    Ask for the file as it was before that step. Otherwise `inspector extract` reads these pages by OCR.
    """
    if pages := _of_kind(facts, PageKind.OUTLINED):
        evidence = {"outlined_letters": sum(page.outlined_letters for page in pages)}
        message = Message.of("pages-outlined", "{pages} drawn as outlines, not set as text", pages=_counted(pages))
        yield Finding.of(message, _numbers(pages), evidence)


@rule("ocr-layer-poor", Severity.WARNING)
def ocr_layer_poor(facts: Facts) -> Iterator[Finding]:
    """A scan has a hidden text layer from earlier OCR, and the layer is often wrong. Searches miss words, and
    copied figures may differ from the printed ones.

    `inspector extract` sets the layer aside and reads these pages afresh. `--method text` gives the layer.
    """
    if pages := _of_kind(facts, PageKind.POOR_LAYER):
        misreadings = sum(page.misreadings for page in pages)
        agreement = facts.diagnosis.l3_conf if any(page.layer_agreements for page in pages) else None
        signs = [Message.of("spots-misread", "{count:,} spots look misread", count=misreadings)] * (misreadings > 1)
        if agreement is not None:
            signs.append(
                Message.of(
                    "layer-agreement",
                    "it has {share:.0%} of the letters of the lines that were read again",
                    share=agreement,
                )
            )
        if any(page.has_false_layer for page in pages):
            signs = [Message.of("layer-false", "it says something else than the scan shows")]
        signs = signs or [Message.of("as-elsewhere", "as elsewhere")]
        message = Message.of("layer-poor", "the hidden text layer is poor: {signs}", signs=signs)
        yield Finding.of(message, _numbers(pages), {"misreadings": misreadings, "agreement": agreement})


@rule("page-damaged", Severity.ERROR, condition=Condition.DAMAGED)
def page_damaged(facts: Facts) -> Iterator[Finding]:
    """A page is listed in the file, but its content or its picture is missing or cannot be decoded. The extracted
    text has a note in its place.

    Get a fresh copy of the file.
    """
    if pages := _of_kind(facts, PageKind.DAMAGED):
        problems = sorted({str(page.problem) for page in pages})
        message = Message.of("pages-unreadable", "{pages} unreadable", pages=_counted(pages))
        yield Finding.of(message, _numbers(pages), {"problems": problems})


def _of_kind(facts: Facts, kind: PageKind) -> list[PageFacts]:
    return [page for page in facts.pages if page.kind is kind]


def _numbers(pages: list[PageFacts]) -> list[int]:
    return [page.number for page in pages]


def _counted(pages: list[PageFacts]) -> Message:
    if len(pages) == 1:
        return Message.of("count-page-is", "1 page is")
    return Message.of("count-pages-are", "{count:,} pages are", count=len(pages))
