"""Pages whose words are not in a usable text layer."""

from collections.abc import Iterator
from statistics import fmean

from inspector import Facts, Finding, Severity, rule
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
        text = f"{characters} characters of real text" + " each" * (len(pages) > 1) if characters else "no text layer"
        yield Finding(
            f"{_counted(pages)} scanned: images cover {ratio:.0%}, with {text}",
            _numbers(pages),
            {"image_ratio": round(ratio, 3), "characters": characters},
        )
    if pages := _of_kind(facts, PageKind.SCAN_WITH_LAYER):
        yield Finding(
            f"{_counted(pages)} scanned, with a usable text layer",
            _numbers(pages),
            {"agreement": facts.diagnosis.l3_conf},
            severity=Severity.INFO,
            advice="The layer is used as it is. To read the scans afresh, pass `--method ocr`.",
        )


@rule("page-outlined", Severity.WARNING)
def page_outlined(facts: Facts) -> Iterator[Finding]:
    """A page's letters were turned into drawings, as is often done for a printer. They look sharp, but there
    is no text to search or copy.

    Ask for the file as it was before that step. Otherwise `inspector extract` reads these pages by OCR.
    """
    if pages := _of_kind(facts, PageKind.OUTLINED):
        evidence = {"outlined_letters": sum(page.outlined_letters for page in pages)}
        yield Finding(f"{_counted(pages)} drawn as outlines, not set as text", _numbers(pages), evidence)


@rule("ocr-layer-poor", Severity.WARNING)
def ocr_layer_poor(facts: Facts) -> Iterator[Finding]:
    """A scan has a hidden text layer from earlier OCR, and the layer is often wrong. Searches miss words, and
    copied figures may differ from the printed ones.

    `inspector extract` sets the layer aside and reads these pages afresh. `--method text` gives the layer.
    """
    if pages := _of_kind(facts, PageKind.POOR_LAYER):
        misreadings = sum(page.misreadings for page in pages)
        agreement = facts.diagnosis.l3_conf if any(page.layer_agreements for page in pages) else None
        signs = [f"{misreadings:,} spots look misread"] * (misreadings > 1)
        if agreement is not None:
            signs.append(f"it has {agreement:.0%} of the letters of the lines that were read again")
        evidence = {"misreadings": misreadings, "agreement": agreement}
        yield Finding(
            f"the hidden text layer is poor: {', and '.join(signs) or 'as elsewhere'}", _numbers(pages), evidence
        )


@rule("page-damaged", Severity.ERROR)
def page_damaged(facts: Facts) -> Iterator[Finding]:
    """A page is listed in the file, but its content or its picture is missing or cannot be decoded. The extracted
    text has a note in its place.

    Get a fresh copy of the file.
    """
    if pages := _of_kind(facts, PageKind.DAMAGED):
        problems = sorted({page.problem for page in pages})
        yield Finding(f"{_counted(pages)} unreadable", _numbers(pages), {"problems": problems})


def _of_kind(facts: Facts, kind: PageKind) -> list[PageFacts]:
    return [page for page in facts.pages if page.kind is kind]


def _numbers(pages: list[PageFacts]) -> list[int]:
    return [page.number for page in pages]


def _counted(pages: list[PageFacts]) -> str:
    return "1 page is" if len(pages) == 1 else f"{len(pages):,} pages are"
