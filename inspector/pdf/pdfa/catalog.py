"""The requirements on the document as a whole: its catalog, layers, attachments and tags."""

import io
import re
from collections.abc import Iterator

import pikepdf

from inspector.model.messages import Message
from inspector.pdf.metadata import read_xmp
from inspector.pdf.pdfa.entries import Entry, descend
from inspector.pdf.pdfa.interactive import check_actions
from inspector.pdf.pdfa.objects import check_utf8
from inspector.pdf.pdfa.review import Clauses, Review

LAYERS: Clauses = ("", "6.9")
FILES: Clauses = ("", "6.8")
MEDIA_TYPE = re.compile(r"[-\w+.]+/[-\w+.]+")
LANGUAGE = re.compile(r"(?:[A-Za-z]{1,8}(?:-[A-Za-z0-9]{1,8})*)?")
STRUCTURE_TYPES = set(
    """Document Part Art Sect Div BlockQuote Caption TOC TOCI Index NonStruct Private P H H1 H2 H3 H4 H5 H6 L LI Lbl
    LBody Table TR TH TD THead TBody TFoot Span Quote Note Reference BibEntry Code Link Annot Ruby RB RT RP Warichu WT
    WP Figure Formula Form""".split()  # noqa: SIM905
)


def check_catalog(review: Review) -> None:
    catalog = review.catalog
    review.forbid(("6.6.2", "6.5.2"), catalog, "AA")
    review.forbid(("6.1.13", ""), catalog, "OCProperties")
    review.forbid(("6.1.11", ""), catalog["Names"], "EmbeddedFiles")
    review.forbid(("", "6.10"), catalog["Names"], "AlternatePresentations")
    review.forbid(("", "6.11"), catalog, "Requirements")
    review.forbid(("", "6.1.12"), catalog["Perms"], *(catalog["Perms"].entries().keys() - {"UR3", "DocMDP"}))
    bookmarks = descend([catalog["Outlines/First"]], "First", "Next")
    scripts = [each for branch in descend([catalog["Names/JavaScript"]], "Kids") for each in branch["Names"].elements()]
    check_actions(review, catalog["OpenAction"], *scripts, *(bookmark["A"] for bookmark in bookmarks))
    _check_layers(review, catalog["OCProperties"])
    _check_tags(review)


def check_embedded_files(review: Review, dictionaries: list[Entry]) -> None:
    """`dictionaries` are those that have /EF or /AF."""
    associated = {file.number for owner in dictionaries for file in owner["AF"].one_or_many()}
    for specification in (each for each in dictionaries if each["EF"]):
        review.forbid(("6.1.11", ""), specification, "EF")
        review.require(FILES, specification, "F", "UF")
        file = specification["EF/F"] or specification["EF/UF"]
        if review.part == 2:
            _check_embedded_claim(review, file)
        elif review.part == 3:
            review.require(FILES, specification, "AFRelationship")
            if not MEDIA_TYPE.fullmatch(file["Subtype"].name):
                review.fail(FILES, file, Message.of("pdfa-media-type", "an embedded file has no valid media type"))
            if specification.number not in associated:
                message = Message.of("pdfa-unassociated", "an embedded file is associated with no part of the document")
                review.fail(FILES, specification, message)


def structure_elements(catalog: Entry) -> Iterator[Entry]:
    return (each for each in descend([catalog["StructTreeRoot/K"]], "K") if each["S"])


def _check_embedded_claim(review: Review, file: Entry) -> None:
    try:
        with pikepdf.open(io.BytesIO(file.data())) as inner:
            claim = read_xmp(Entry(inner.Root)["Metadata"].data()).get("pdfa", "")
    except pikepdf.PikepdfError:
        claim = ""
    if claim[:1] in ("1", "2"):
        review.skip(Message.of("pdfa-embedded-unchecked", "whether embedded files are the PDF/A that they claim to be"))
    else:
        review.fail(FILES, file, Message.of("pdfa-embedded", "an embedded file is not PDF/A-1 or PDF/A-2"))


def _check_layers(review: Review, layers: Entry) -> None:
    configurations = [each for each in (layers["D"], *layers["Configs"].elements()) if each]
    names = [each["Name"].text for each in configurations]
    if not all(names) or len(set(names)) < len(names):
        message = Message.of("pdfa-layer-names", "the layer configurations do not each have a name of their own")
        review.fail(LAYERS, layers, message)
    groups = {group.number for group in layers["OCGs"].elements() if group}
    for configuration in configurations:
        review.forbid(LAYERS, configuration, "AS")
        if configuration["Order"] and groups - {group.number for group in descend([configuration["Order"]])}:
            review.fail(LAYERS, configuration, Message.of("pdfa-layer-order", "/Order leaves out a layer"))


def _check_tags(review: Review) -> None:
    catalog, is_level_a = review.catalog, review.level == "a"
    roles = {name: role.name for name, role in catalog["StructTreeRoot/RoleMap"].entries().items()}
    if is_level_a and not (catalog["MarkInfo/Marked"].is_true and catalog["StructTreeRoot"]):
        review.fail(("6.8.2.2", "6.7.2.2"), catalog, Message.of("pdfa-untagged", "it is not tagged"))
    if not is_level_a and review.part == 1:
        return
    for element in catalog, *structure_elements(catalog):
        check_utf8(review, element["S"])
        if is_level_a and not LANGUAGE.fullmatch(language := element["Lang"].text or ""):
            review.refuse(("6.8.4", "6.7.4"), element, "Lang", language)
        if is_level_a and (kind := element["S"].name) and not _is_standard(kind, roles):
            message = Message.of("pdfa-tag-unmapped", "the tag {name} is not mapped to a standard one", name=kind)
            review.fail(("6.8.3.4", "6.7.3.4"), element, message)


def _is_standard(kind: str, roles: dict[str, str]) -> bool:
    for _ in roles:  # the map may loop
        if kind not in STRUCTURE_TYPES:
            kind = roles.get(kind, kind)
    return kind in STRUCTURE_TYPES
