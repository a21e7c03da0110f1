"""Runs every check of a PDF/A claim. The requirements are those of ISO 19005, as veraPDF reads them."""

import pikepdf

from inspector.model.conformance import Conformance
from inspector.model.messages import Message
from inspector.pdf.open import OpenPdf
from inspector.pdf.pdfa.catalog import check_catalog, check_embedded_files
from inspector.pdf.pdfa.colour import check_output_intents
from inspector.pdf.pdfa.content import ContentChecker
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.graphics import is_blended, is_translucent
from inspector.pdf.pdfa.interactive import appearances_of, check_actions, check_annotation, check_form_fields
from inspector.pdf.pdfa.objects import check_objects
from inspector.pdf.pdfa.review import Review
from inspector.pdf.pdfa.syntax import check_syntax
from inspector.pdf.pdfa.xmp import check_metadata

PAGE_BOXES = ("MediaBox", "CropBox", "BleedBox", "TrimBox", "ArtBox")
# In points.
SHORTEST_SIDE, LONGEST_SIDE = 3, 14400
# Of part 4, only the requirements that it shares with part 3 and that files most often break, with its own clauses.
PART_4 = {"pdfa-font-not-embedded": "6.2.10.4.1", "pdfa-no-id": "6.1.3", "pdfa-ending": "6.1.3"}


def validate_pdfa(pdf: OpenPdf, claim: str) -> Conformance:
    """`claim` is a part and a level, such as "2b"."""
    known = claim if claim[0] in "1234" and not claim[1:2].isdigit() else "1"
    try:
        review = Review(known, pdf.open_objects())
    except pikepdf.PikepdfError:
        return Conformance(claim, unchecked=[Message.of("pdfa-unparsed", "anything, since qpdf cannot open the file")])
    with review.pdf:
        try:
            _check(review, pdf)
        except (pikepdf.PikepdfError, ValueError, TypeError, OverflowError, RecursionError) as problem:
            review.skip(Message.of("pdfa-stopped", "what follows this fault: {error}", error=str(problem)[-200:]))
    result = review.result
    result.claim = claim
    if review.part == 4:
        result.violations = [each for each in result.violations if each.message.code in PART_4]
        for violation in result.violations:
            violation.clause = PART_4[violation.message.code]
        result.unchecked = [Message.of("pdfa-part-4", "PDF/A-4, but for its fonts' embedding and its trailer")]
    return result


def _check(review: Review, pdf: OpenPdf) -> None:
    check_syntax(review, pdf)
    check_output_intents(review)
    check_catalog(review)
    check_form_fields(review)
    owners = [each for each in check_objects(review) if any(key in each.raw for key in ("/EF", "/AF", "/Metadata"))]
    check_embedded_files(review, owners)
    check_metadata(review, [each["Metadata"] for each in owners])
    content = ContentChecker(review)
    for number, page in enumerate(review.pdf.pages, 1):
        review.page = number
        _check_page(review, Entry(page.obj), content)
    content.fonts.check()
    review.skip(Message.of("pdfa-inner-formats", "the inner syntax of ICC profiles, images and font programs"))
    if review.level == "a":
        review.skip(Message.of("pdfa-tags-unchecked", "whether the tags are true to the content"))
    if review.level in ("a", "u"):
        review.skip(Message.of("pdfa-unicode-unchecked", "whether each glyph's Unicode value is right"))
    if review.part > 1 and review.catalog["AcroForm/SigFlags"].real:
        review.skip(Message.of("pdfa-signatures-unchecked", "the form of signatures"))


def _check_page(review: Review, page: Entry, content: ContentChecker) -> None:
    review.forbid(("", "6.5.2"), page, "AA")
    review.forbid(("", "6.10"), page, "PresSteps")
    check_actions(review, *page["AA"].entries().values())
    for key in PAGE_BOXES:
        corners = [each.real or 0 for each in page.inherited(key).elements()]
        sides = [abs(far - near) for near, far in zip(corners[:2], corners[2:], strict=False)]
        if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in sides):
            review.refuse(("", "6.1.13"), page, key, " × ".join(f"{side:g}" for side in sides))
    content.is_transparent = False
    content.check_page(page)
    for annotation in (each for each in page["Annots"].elements() if each.is_dictionary):
        check_annotation(review, annotation)
        content.is_transparent |= is_translucent(annotation["CA"]) or is_blended(annotation)
        for look in appearances_of(annotation):
            content.check_form(look, page.inherited("Resources"))
    if content.is_transparent and not review.output_space and not page["Group/CS"]:
        message = Message.of("pdfa-blending-space", "a page has transparency, and no colour space to blend in")
        review.fail(("", "6.2.10"), page, message)
