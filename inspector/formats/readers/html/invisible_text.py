"""Takes out text that has no size, or the colour of its background. Where the styles leave any doubt, it stays."""

import re
from collections import defaultdict

from lxml.etree import _Element as Element

from inspector.document.model import Removal
from inspector.formats.readers.colours import TINY, blends_in
from inspector.formats.readers.html.css import NAME, CssRule, names_of, rank_of
from inspector.model.forensics import Concealment

DECLARATION = re.compile(
    r"(?<![\w-])(color|font-size|font|background)(?:-(?:color|image))?\s*:\s*([^;!]*[^;!\s])", re.IGNORECASE
)
ATTRIBUTES = {"color": "color", "text": "color", "bgcolor": "background", "background": "background"}
SEE_THROUGH = frozenset({"transparent", "none", "inherit", "initial", "unset"})
# Such text may lie over a picture, or have an edge in another colour.
STANDS_OUT = re.compile(r"position\s*:\s*(?:absolute|fixed)|text-(?:shadow|stroke)")
SIZE = re.compile(r"(\d*\.?\d+)(px|pt|[a-z%]*)")
PROPERTIES = ("color", "background", "font-size")
# With more, comparing every pair costs as much as the walk.
MOST_INKS_COMPARED = 50
UNKNOWN = "?"
BEYOND_ALL = (99, 0, 0)

Look = dict[str, str]  # some of the PROPERTIES


def drop_camouflaged(page: Element, rules: list[CssRule], has_linked_sheet: bool, removed: list[Removal]) -> None:
    styles = {rule.declarations for rule in rules if rule.is_certain and not has_linked_sheet}
    inline = [_look_of(element.get("style", "")) for element in page.iterfind(".//*[@style]")]
    if not _may_hide([*map(_look_of, styles), *inline]) and not page.xpath("boolean(//@color | //@text | //@bgcolor)"):
        return
    looks = _Looks(rules, has_linked_sheet)
    waiting = [(page, {"background": "white"})]
    while waiting:
        element, inherited = waiting.pop()
        look = inherited | looks.declared(element)
        waiting += [(child, look) for child in element if child.tag != "head"]
        if (is_tiny := _is_tiny(look.get("font-size", ""))) or (
            UNKNOWN not in (ink := look.get("color", UNKNOWN), look["background"])
            and (ink == "transparent" or blends_in(ink, look["background"]))
        ):
            if any(text and text.strip() for text in (element.text, *(child.tail for child in element))):
                removed.append(Removal(None, Concealment.TINY if is_tiny else Concealment.SAME_COLOUR, None))
            element.text = _gap(element.text)
            for child in element:
                child.tail = _gap(child.tail)


class _Looks:
    def __init__(self, rules: list[CssRule], has_linked_sheet: bool) -> None:
        self._has_linked_sheet = has_linked_sheet
        self._rules = defaultdict(list)
        for place, rule in enumerate(rules):
            if look := _look_of(rule.declarations):
                wanted = frozenset(NAME.findall(rule.subject))
                rank = rank_of(wanted, place) if rule.is_certain else BEYOND_ALL
                look = look if rule.is_certain else dict.fromkeys(look, UNKNOWN)
                self._rules[min(wanted, default="")].append((rank, wanted, look))

    def declared(self, element: Element) -> Look:
        look = {"color": UNKNOWN} if element.tag == "a" else {}
        if element.attrib:
            look |= {name: value.lower() for old, name in ATTRIBUTES.items() if (value := element.get(old))}
        if self._rules:
            names = names_of(element)
            matching = [rule for name in ("", *names) for rule in self._rules.get(name, ()) if rule[1] <= names]
            for *_, declared in sorted(matching, key=lambda rule: rule[0]):
                look |= declared
        if self._has_linked_sheet:
            look = dict.fromkeys(PROPERTIES, UNKNOWN)
        if style := element.get("style"):
            look |= _look_of(style)
        return look


def _look_of(declarations: str) -> Look:
    look: Look = {}
    for name, value in DECLARATION.findall(declarations.lower()):
        if name == "font":
            look["font-size"] = UNKNOWN
        elif name != "background" or value not in SEE_THROUGH:
            is_picture = "url(" in value or "gradient(" in value or look.get(name) == UNKNOWN
            look[name] = UNKNOWN if is_picture else value
    return {"background": UNKNOWN} | look if STANDS_OUT.search(declarations) else look


def _may_hide(looks: list[Look]) -> bool:
    """Most pages have no two colours that are alike, and need no walk."""
    inks, papers, sizes = ({look.get(name, UNKNOWN) for look in looks} - {UNKNOWN} for name in PROPERTIES)
    if "transparent" in inks or any(map(_is_tiny, sizes)) or len(inks) > MOST_INKS_COMPARED:
        return True
    return any(blends_in(ink, paper) for ink in inks for paper in {"white", *papers})


def _is_tiny(size: str) -> bool:
    measure = SIZE.fullmatch(size)
    return measure is not None and float(measure[1]) <= (TINY if measure[2] in ("px", "pt") else 0)


def _gap(text: str | None) -> str | None:
    """What stands on either side must not run together."""
    return " " if text and text != text.strip() else None
