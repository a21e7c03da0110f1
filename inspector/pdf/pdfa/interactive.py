"""The requirements on annotations, actions and forms."""

from collections.abc import Iterator

from inspector.model.messages import Message
from inspector.pdf.pdfa.entries import Entry, descend
from inspector.pdf.pdfa.graphics import check_blend_mode, is_translucent
from inspector.pdf.pdfa.review import Clauses, Review

FLAGS: Clauses = ("6.5.3", "6.3.2")
APPEARANCE: Clauses = ("6.5.3", "6.3.3")
ACTION: Clauses = ("6.6.1", "6.5.1")
FIRST_ANNOTATIONS = {
    "Text", "Link", "FreeText", "Line", "Square", "Circle", "Highlight", "Underline", "Squiggly", "StrikeOut", "Stamp",
    "Ink", "Popup", "Widget", "PrinterMark", "TrapNet",
}  # fmt: skip
FIRST_ACTIONS = {"GoTo", "GoToR", "Thread", "URI", "Named", "SubmitForm"}
# In part 1, and in the later parts.
ANNOTATIONS = (
    FIRST_ANNOTATIONS,
    FIRST_ANNOTATIONS | {"Polygon", "PolyLine", "Caret", "FileAttachment", "Watermark", "Redact"},
)
ACTIONS = FIRST_ACTIONS, FIRST_ACTIONS | {"GoToE"}
NAMED_ACTIONS = {"NextPage", "PrevPage", "FirstPage", "LastPage"}
INVISIBLE, HIDDEN, PRINT, NO_VIEW, TOGGLE_NO_VIEW = 1, 2, 4, 32, 256


def check_annotation(review: Review, annotation: Entry) -> None:
    subtype, later = annotation["Subtype"].name, review.part > 1
    if subtype not in ANNOTATIONS[later]:
        review.refuse(("6.5.2", "6.3.1"), annotation, "Subtype", subtype)
    if not (later and subtype == "Popup"):
        review.require(FLAGS, annotation, "F")
    flags = annotation["F"].real
    if flags is not None and int(flags) & (INVISIBLE | HIDDEN | PRINT | NO_VIEW | TOGGLE_NO_VIEW * later) != PRINT:
        review.fail(
            FLAGS, annotation, Message.of("pdfa-annotation-flags", "an annotation is hidden, or does not print")
        )
    if is_translucent(annotation["CA"]):
        review.refuse(("6.5.3", ""), annotation, "CA", annotation["CA"].real)
    if (annotation["C"] or annotation["IC"]) and review.output_space != "RGB":
        message = Message.of("pdfa-annotation-colour", "an annotation has a colour, and there is no RGB output intent")
        review.fail(("6.5.3", ""), annotation, message)
    if later:
        check_blend_mode(review, annotation)
    if subtype == "Widget":
        review.forbid(("6.6.1", "6.4.1"), annotation, "A")
        review.forbid(("6.6.2", "6.4.1"), annotation, "AA")
        review.require(("6.9", ""), annotation, "AP")
    _check_appearance(review, annotation, subtype)
    check_actions(review, annotation["A"], *annotation["AA"].entries().values())


def appearances_of(annotation: Entry) -> Iterator[Entry]:
    for look in annotation["AP"].entries().values():
        yield from [look] if look.is_stream else look.entries().values()


def check_actions(review: Review, *first: Entry) -> None:
    for action in descend([each for each in first if each.is_dictionary], "Next"):
        if (kind := action["S"].name) not in ACTIONS[review.part > 1]:
            review.fail(ACTION, action, Message.of("pdfa-action", "a {key} action is not allowed", key=kind))
        elif kind == "Named":
            review.allow_names(ACTION, action, "N", NAMED_ACTIONS)


def check_form_fields(review: Review) -> None:
    form = review.catalog["AcroForm"]
    if form["NeedAppearances"].is_true:
        review.refuse(("6.9", "6.4.1"), form, "NeedAppearances", "true")
    review.forbid(("", "6.4.2"), form, "XFA")
    if review.catalog["NeedsRendering"].is_true:
        review.refuse(("", "6.4.2"), review.catalog, "NeedsRendering", "true")
    for field in descend([form["Fields"]], "Kids"):
        review.forbid(("6.6.2", "6.4.1"), field, "AA")
        if review.catalog["Perms/DocMDP"]:
            for reference in field["V/Reference"].elements():
                review.forbid(("", "6.1.12"), reference, "DigestLocation", "DigestMethod", "DigestValue")


def _check_appearance(review: Review, annotation: Entry, subtype: str) -> None:
    corners = [each.real for each in annotation["Rect"].elements()]
    if not (looks := annotation["AP"]):
        if subtype not in ("Popup", "Link") and corners[:2] != corners[2:]:
            review.require(("", "6.3.3"), annotation, "AP")
        return
    normal, is_button = looks["N"], subtype == "Widget" and annotation.inherited("FT").name == "Btn"
    if list(looks.entries()) != ["N"]:
        message = Message.of("pdfa-appearances", "an annotation's appearances are not just the normal one")
        review.fail(APPEARANCE, annotation, message)
    elif (normal.is_stream or not normal.entries()) if is_button else not normal.is_stream:
        message = Message.of("pdfa-appearance-type", "an annotation's normal appearance is of the wrong type")
        review.fail(APPEARANCE, annotation, message)
