"""Checks a PDF/UA claim against the requirements that need no judgement: tags, a language and a title."""

from contextlib import suppress

import pikepdf

from inspector.model.conformance import Conformance
from inspector.model.facts import Metadata
from inspector.model.messages import Message
from inspector.pdf.open import OpenPdf
from inspector.pdf.pdfa.catalog import structure_elements
from inspector.pdf.pdfa.content import PAINTS, SHOWS_TEXT, instructions_of
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.review import Review

OPERATORS = " ".join(["BMC", "BDC", "EMC", "Do", "sh", *PAINTS, *SHOWS_TEXT])


def validate_pdfua(pdf: OpenPdf, metadata: Metadata) -> Conformance:
    claim = metadata.xmp["pdfua"]
    unchecked = [Message.of("pdfua-unchecked", "whether the tags, reading order and alternative texts are right")]
    with suppress(pikepdf.PikepdfError), pdf.open_objects() as objects:
        review = Review("2" if claim == "2" else "1", objects)
        _check(review, metadata)
        return Conformance(claim, review.result.violations, unchecked)
    return Conformance(claim, unchecked=unchecked)


def _check(review: Review, metadata: Metadata) -> None:
    catalog = review.catalog
    if not metadata.xmp.get("title"):
        review.fail(("7.1", "8.11.1"), catalog["Metadata"], Message.of("pdfua-title", "its XMP has no title"))
    if not (catalog["Lang"].text or any(element["Lang"].text for element in structure_elements(catalog))):
        review.fail(("7.2", "8.4.4"), catalog, Message.of("pdfua-language", "it does not name its language"))
    if not (catalog["MarkInfo/Marked"].is_true and catalog["StructTreeRoot"]):
        review.fail(("7.1", "8.2.1"), catalog, Message.of("pdfa-untagged", "it is not tagged"))
        return
    forms: dict[int, bool] = {}
    for number, each in enumerate(review.pdf.pages, 1):
        review.page = number
        if _has_untagged(page := Entry(each.obj), page.inherited("Resources"), forms):
            message = Message.of("pdfua-untagged-content", "some content is neither tagged nor marked as an artifact")
            review.fail(("7.1", "8.2.2"), page, message)


def _has_untagged(owner: Entry, resources: Entry, forms: dict[int, bool]) -> bool:
    """`forms` keeps the answer for each form."""
    marks: list[bool] = []  # for each open sequence, whether it is tagged or an artifact
    for instruction in instructions_of(owner, OPERATORS):
        operator, operands = str(instruction.operator), [*map(Entry, instruction.operands), Entry(None), Entry(None)]
        if operator in ("BMC", "BDC"):
            properties = resources["Properties"].named(operands[1].raw) or operands[1]
            marks.append(operands[0].name == "Artifact" or bool(properties["MCID"]))
        elif operator == "EMC":
            del marks[-1:]
        elif not any(marks):
            form = resources["XObject"].named(operands[0].raw)
            if operator != "Do" or form["Subtype"].name != "Form":
                return True
            if form.number not in forms:
                forms[form.number] = False
                forms[form.number] = not form["StructParent"] and _has_untagged(
                    form, form["Resources"] or resources, forms
                )
            if forms[form.number]:
                return True
    return False
