"""The numbers and letters that a browser draws before a list's items."""

from lxml.etree import _Element as Element

from inspector.formats.readers.html.tags import LIST_STYLE
from inspector.formats.readers.markup import whole_number
from inspector.formats.readers.number_formats import spell

# By the list's type attribute or its CSS style.
FORMATS = {
    **dict.fromkeys(("a", "lower-alpha", "lower-latin"), "lowerLetter"),
    **dict.fromkeys(("A", "upper-alpha", "upper-latin"), "upperLetter"),
    **dict.fromkeys(("i", "lower-roman"), "lowerRoman"),
    **dict.fromkeys(("I", "upper-roman"), "upperRoman"),
    **dict.fromkeys(("cjk-ideographic", "simp-chinese-informal", "trad-chinese-informal"), "chineseCounting"),
    "simp-chinese-formal": "chineseLegalSimplified",
    "trad-chinese-formal": "ideographLegalTraditional",
    "lower-greek": "lowerGreek",
}


class OpenList:
    def __init__(self, element: Element) -> None:
        styles = [*element.get(LIST_STYLE, "").split(), element.get("type", "")]
        self._format = next((FORMATS[style] for style in styles if style in FORMATS), "")
        is_numbered = element.tag == "ol" or bool(self._format) or "decimal" in styles
        self._is_counted = is_numbered and "drawn" not in styles  # or its items' text has the numbers already
        self._step = 1 if element.get("reversed") is None else -1
        self._next = whole_number(element.get("start"), 1 if self._step > 0 else len(element.findall("li")))

    def next_item(self, item: Element) -> tuple[int | None, str]:
        """Its number, or a label to put before its text where Markdown's lists could not show that."""
        if not self._is_counted:
            return None, ""
        number = whole_number(item.get("value"), self._next)
        self._next = number + self._step
        if self._format or self._step < 0:
            return None, f"{spell(number, self._format or 'decimal')}."
        return number, ""
