"""Puts a form's answers in the place of its controls."""

from lxml.etree import _Element as Element

from inspector.formats.readers.html.elements import put_in_place, text_of

NO_ANSWERS = ("hidden", "password", "submit", "button", "reset", "image", "file", "search", "range", "color")


def show_answers(page: Element) -> None:
    """The label of a control with an answer becomes plain text. Other labels are the site's, and go with its menus."""
    labels = {label.get("for"): label for label in page.iter("label")}
    for control in list(page.iter("input", "select", "textarea")):
        if answer := _answer(control):
            for label in labels.get(control.get("id", "")), *control.iterancestors("label"):
                if label is not None:
                    label.tag = "span"
            put_in_place(control, "span", f" {answer} ")


def _answer(control: Element) -> str:
    if control.tag == "select":
        return ", ".join([text_of(option) for option in control.iter("option") if option.get("selected") is not None])
    if control.tag == "textarea":
        return text_of(control)
    if (kind := control.get("type", "").lower()) in ("checkbox", "radio"):
        return "☐" if control.get("checked") is None else "☑"
    return "" if kind in NO_ANSWERS else control.get("value", "").strip()
