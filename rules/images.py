"""The images on the pages."""

from collections.abc import Iterator

from inspector import Facts, Finding, Message, Severity, rule
from inspector.model.diagnosis import PageKind

SCANS = (PageKind.SCAN, PageKind.SCAN_WITH_LAYER, PageKind.POOR_LAYER)
# Scanners round their resolution, and a skewed page is placed a little large.
TOLERANCE = 0.97
# A4, in inches. A photographed page is often declared at 72 ppi, and so far larger than its paper was.
LONGEST_PAPER = 11.7
# A figure is coarse only below what a screen shows, which spares screenshots.
COARSE_FIGURE_PPI = 60
# Fewer pixels a side are a tint or a gradient, which is stretched on purpose.
LEAST_SIDE = 64


@rule("image-low-resolution", Severity.WARNING)
def image_low_resolution(facts: Facts) -> Iterator[Finding]:
    """A scan has fewer pixels to the inch than `thresholds.low_ppi`, so small print blurs and OCR errs more; or a
    large figure is coarser than a screen. Logos, screenshots, covers and backgrounds are not reported.

    Scan the pages again at 300 ppi, or ask for a copy that was not compressed for the web.
    """
    limits = facts.thresholds
    scans = {
        page.number: round(page.image_ppi * max(1, max(page.width, page.height) / 72 / LONGEST_PAPER))
        for page in facts.pages
        if page.kind in SCANS and page.image_ratio >= limits.no_scan_coverage
    }
    if coarse := {number: ppi for number, ppi in scans.items() if ppi < TOLERANCE * limits.low_ppi}:
        least, most = min(coarse.values()), max(coarse.values())
        span = least if least == most else Message.of("from-to", "{least} to {most}", least=least, most=most)
        message = Message.of("scan-coarse", "scanned at {ppi} ppi, below {wanted}", ppi=span, wanted=limits.low_ppi)
        yield Finding.of(message, coarse, {"least_ppi": least})
    covers = {1, len(facts.pages)} if len(facts.pages) > 2 else set()
    figures = [
        (image.ppi, number)
        for image in facts.images
        if image.ppi < min(COARSE_FIGURE_PPI, limits.low_ppi)
        and min(image.width, image.height) >= LEAST_SIDE
        and limits.no_scan_coverage / 2 <= image.page_share <= limits.scan_coverage
        for number in image.pages
        if number not in scans and number not in covers
    ]
    if figures:
        least = min(figures)[0]
        pages = sorted({number for _, number in figures})
        advice = Message.of(
            "figures-coarse-advice", "The text is not affected. Ask for a better copy if the figures matter."
        )
        message = Message.of("figures-coarse", "large figures have as few as {ppi} ppi", ppi=least)
        yield Finding.of(message, pages, {"least_ppi": least}, severity=Severity.INFO, advice=advice)
