"""Takes out what the styles hide, and notes how the rest looks. Where they leave any doubt, the text stays."""

import re
from functools import lru_cache
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element
from tinycss2.color4 import parse_color

from inspector.formats.readers.colours import TINY, blends_in, swallowed
from inspector.formats.readers.direction_override import as_seen, is_reversed
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.html.counters import CALL, Counters
from inspector.formats.readers.html.css import Style, declared_styles, inline_style
from inspector.formats.readers.html.elements import drop, put_in_place, text_of, xml_safe
from inspector.formats.readers.html.hidden_passages import note_hidden
from inspector.formats.readers.html.media import USUAL_TEXT_SIZE, WIDTH, pixels
from inspector.formats.readers.html.style_sheets import StyleSheets
from inspector.formats.readers.html.tags import BLOCKS, LIST_STYLE, LOOKS, PREFORMATTED
from inspector.formats.readers.runs import redaction_mark
from inspector.model.hidden import Concealment
from inspector.model.messages import Message
from inspector.text.secrets import MASK
from inspector.text.symbol_fonts import symbol_table, translate_symbols

# What the common frameworks call hidden, for a page saved without its style sheets.
HIDING_CLASSES = frozenset({"hidden", "d-none", "sr-only", "visually-hidden", "screen-reader-text"})
SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")
OLD_ATTRIBUTES = {
    "color": "color",
    "text": "color",
    "face": "font-family",
    "bgcolor": "background",
    "background": "background",
}
VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
ONE_TERM = re.compile(r"calc\(\s*(-?[\d.]+[a-z%]*)\s*\)")
# The lightness of white in the perceptual colour spaces, and the share of it within which a colour is white or black.
WHITE_LIGHTNESS, NEAR_END = {"lab": 100, "lch": 100, "oklab": 1, "oklch": 1}, 0.01
# Characters. A variable that holds more is a picture or a trap.
LONGEST_VARIABLE = 200
SEE_THROUGH = frozenset({"", "transparent", "none", "inherit", "initial", "unset"})
COLLAPSED = re.compile(
    r"rect\((?:\s*[01](?:px)?\s*,?){4}\)|inset\(\s*(?:[5-9]\d|100)%\s*\)|circle\(\s*0\w*[\s)]|(?:scale[xy]?|opacity)\(0%?[,)]"
)
# Pixels. Nothing moved this far to the left or up, or four screens to the right, is meant to be seen.
FAR = 999
FAINTEST_OPACITY = 0.03
# Pixels. Print of the usual size cannot be read through this much.
BLUR, LEAST_BLUR = re.compile(r"blur\(([^)]*)\)"), 4
# Some sites veil the whole article until a script has run. What is planted out of sight is a small part of a page.
LEAST_VEILED_SHARE = 0.6
LEAST_VEILED_PARAGRAPHS = 3
# Other text that a style adds is an arrow, a bullet or an icon.
TELLING = re.compile(r"[^\W_]{2}|[$€£¥%−✓✔✗✘☑☒☐]|^[-+]$")
EDGE = re.compile("(?:-webkit-)?(?:text-shadow|text-stroke|background-clip)")
UNKNOWN, CLEAR = "?", "transparent"
STYLED_LOOKS = {
    "text-decoration": (re.compile(".*line-through.*"), "s"),
    "vertical-align": (re.compile("super|sub"), ""),
    "font-weight": (re.compile("bold(?:er)?|[6-9]00"), "b"),
    "font-style": (re.compile("italic|oblique"), "i"),
}
BOXES = Message.of("boxes-placed", "it places filled boxes, which may lie over its text")


class Inherited(NamedTuple):
    ink: str
    paper: str
    size: float | None  # in pixels
    is_visible: bool
    variables: Style
    font: str = ""
    is_leftward: bool = False

    @property
    def concealment(self) -> Concealment | None:
        if not self.is_visible or self.ink == CLEAR:
            return Concealment.INVISIBLE
        if self.size is not None and self.size <= TINY * 4 / 3:
            return Concealment.TINY
        is_known = UNKNOWN not in (self.ink, self.paper)
        return swallowed(self.ink, self.paper) if is_known else None


def drop_hidden(page: Element, sheets: StyleSheets, extras: Extras) -> None:
    styles, lacks_sheet = declared_styles(page, sheets.texts), bool(sheets.missing)
    hiding_classes = HIDING_CLASSES if lacks_sheet or not sheets.linked else frozenset()
    whole = sum(len(text_of(body)) for body in page.iterchildren("body"))
    whole -= sum(len(code.text or "") for code in page.iterfind("body//script"))
    waiting = [(page, Inherited("#000000", "#ffffff", USUAL_TEXT_SIZE, True, {}), 0)]
    counters, forced = Counters(), list[tuple[Element, bool]]()
    while waiting:
        element, around, depth = waiting.pop()
        if lacks_sheet:  # it may say anything, so only what an element says of itself is certain
            around = around._replace(ink=UNKNOWN, paper=UNKNOWN, size=None)
        style, variables = _resolved(element, styles.get(element, {}), around.variables)
        veil = _veil(style)
        is_veiled = veil or style.get("visibility") in ("hidden", "collapse")
        if element.tag in ("html", "body") or (is_veiled and _is_whole_article(element, whole)):
            style.pop("visibility", None)
        elif reason := Concealment.INVISIBLE if _is_removed(element, style, hiding_classes) else veil:
            if text_of(element):
                note_hidden(element, _words_of(element), reason, extras)
            drop(element)
            continue
        colours = inline_style(element) if lacks_sheet else style
        look = _inherit(around._replace(variables=variables), element, style, colours)
        if (direction := style.get("direction", element.get("dir", "")).lower()) in ("ltr", "rtl"):
            look = look._replace(is_leftward=direction == "rtl")
        if style.get("position") in ("absolute", "fixed") and _is_blank_box(element, style):
            extras.notice(BOXES)
        counters.enter(style, depth)
        _count(element, style, counters, depth + 1)
        if element.tag not in BLOCKS and _is_obscured(element, style):
            note_hidden(element, _words_of(element), Concealment.COVERED, extras)
            put_in_place(element, "span", redaction_mark(_words_of(element)))
        elif element.tag == "span" and _is_bar(element, style):
            element.text = MASK
        elif reason := look.concealment:
            _blank(element, reason, extras)
        elif style or look.font:
            _show_as_drawn(element, style, look.font)
        _note_looks(element, style)
        if element.tag == "bdo" or "override" in style.get("unicode-bidi", ""):
            forced.append((element, look.is_leftward))
        waiting += [
            (child, look, depth + 1) for child in reversed(element) if child.tag not in ("head", "script", "style")
        ]
    _force_directions(forced)


def _force_directions(forced: list[tuple[Element, bool]]) -> None:
    """Puts each element's text in the order in which it is seen. An inner one keeps a direction of its own."""
    own = {element for element, _ in forced}
    for whole, is_leftward in forced:
        backwards, waiting = is_reversed(text_of(whole), is_leftward), [whole]
        while waiting:
            children = list(element := waiting.pop())
            texts = [
                xml_safe(as_seen(each or "", is_leftward, backwards))
                for each in (element.text, *(c.tail for c in children))
            ]
            if backwards and not any(child.tag in BLOCKS or child.tag == "br" for child in children):
                texts.reverse()
                children.reverse()
                element[:] = children
            element.text = texts[0]
            for child, tail in zip(children, texts[1:], strict=True):
                child.tail = tail
            waiting += [child for child in children if child not in own and child.tag not in BLOCKS]


def _resolved(element: Element, declared: Style, variables: Style) -> tuple[Style, Style]:
    """Its style with the old attributes and variables filled in, and the variables that its children get."""
    style = {name: value.lower() for old, name in OLD_ATTRIBUTES.items() if (value := element.get(old))}
    if own := {name: value[:LONGEST_VARIABLE] for name, value in declared.items() if name.startswith("--")}:
        variables = variables | own
    for name, value in declared.items():
        if name not in own:
            filled = VARIABLE.sub(lambda found: variables.get(found[1], found[2] or UNKNOWN).strip(), value)
            style[name] = ONE_TERM.sub(r"\1", filled)
    return style, variables


def _is_removed(element: Element, style: Style, hiding_classes: frozenset[str]) -> bool:
    if "display" in style:
        return style["display"] == "none"
    if element.get("hidden") not in (None, "until-found") or (element.tag == "dialog" and element.get("open") is None):
        return True
    classes = element.get("class", "")
    return not hiding_classes.isdisjoint(classes.split()) and not SHOWN_WHEN_WIDE.search(classes)


def _is_blank_box(element: Element, style: Style) -> bool:
    """Whether it is filled and empty, as a box that blots out words is."""
    is_empty = not len(element) and not (element.text or "").strip()
    return is_empty and _colour(style.get("background", "")) not in (UNKNOWN, CLEAR) and "opacity" not in style


def _is_obscured(element: Element, style: Style) -> bool:
    """Whether words within a line are blurred past reading, or shown as dots."""
    blur = BLUR.search(style.get("filter", ""))
    is_blurred = bool(blur and (pixels(blur[1]) or 0) >= LEAST_BLUR)
    return (is_blurred or style.get("-webkit-text-security", "none") != "none") and bool(text_of(element))


def _is_bar(element: Element, style: Style) -> bool:
    """Whether it is an empty black box that takes the place of words in a sentence."""
    if style.get("display") != "inline-block" or not _is_blank_box(element, style):
        return False
    width, height = (pixels(style.get(side, "1em" * (side == "height"))) or 0 for side in ("width", "height"))
    is_black = blends_in(_colour(style["background"]), "black")
    is_in_sentence = (element.tail or "").strip() and element.xpath("normalize-space(preceding-sibling::text()[1])")
    return bool(is_black and is_in_sentence) and width / 2 >= height >= USUAL_TEXT_SIZE / 2


def _veil(style: Style) -> Concealment | None:
    """Why an element that keeps its place cannot be seen. One that is animated comes into view."""
    if not style or any(name.startswith("animation") and value != "none" for name, value in style.items()):
        return None

    def lengths(*names: str) -> list[float]:
        return [length for name in names if (length := pixels(style.get(name, ""))) is not None]

    opacity = pixels(style.get("opacity", ""), whole=1)
    if (opacity is not None and opacity <= FAINTEST_OPACITY) or style.get("content-visibility") == "hidden":
        return Concealment.INVISIBLE
    moves = lengths("left", "top", "right", "text-indent", "margin-left", "margin-top")
    moves += [pixels(move) or 0 for move in re.findall(r"translate\w*\(\s*([^,)%\s]+)[,)]", style.get("transform", ""))]
    if any(move <= -FAR for move in moves) or any(left > 4 * WIDTH for left in lengths("left")):
        return Concealment.OFF_PAGE
    has_no_room = min(lengths("height", "max-height", "width", "max-width"), default=FAR) <= 1
    is_padded = any(lengths("padding", "padding-top", "padding-bottom"))  # as frames for pictures are
    effects = " ".join([style.get(name, "") for name in ("clip", "clip-path", "transform", "filter")])
    is_cut_off = has_no_room and style.get("overflow") in ("hidden", "clip") and not is_padded
    return Concealment.CLIPPED if is_cut_off or COLLAPSED.search(effects) or style.get("scale") == "0" else None


def _inherit(around: Inherited, element: Element, style: Style, colours: Style) -> Inherited:
    ink, paper, size, is_visible, variables, font, is_leftward = around
    if element.tag == "a" or "dark" in style.get("color-scheme", ""):
        ink = UNKNOWN
    if not style:
        return around._replace(ink=ink)
    # Such text may lie over a picture, or have an edge in another colour.
    is_lifted = style.get("position") in ("absolute", "fixed") or "dark" in style.get("color-scheme", "")
    has_edge = any(map(EDGE.match, style))
    if (declared := colours.get("-webkit-text-fill-color", colours.get("color", "inherit"))) != "inherit":
        ink = _colour(declared)
    if colours.get("background") == "currentcolor":
        paper = ink
    elif colours.get("background", "") not in SEE_THROUGH:
        paper = UNKNOWN if (own := _colour(colours["background"])) == CLEAR else own
    elif is_lifted:
        paper = UNKNOWN
    if style.get("background-image", "") not in SEE_THROUGH:
        paper = UNKNOWN
    if "font-size" in style:
        length = next((word for word in re.split(r"[\s/]+", style["font-size"]) if not word.isalpha()), "")
        size = pixels(length, size or USUAL_TEXT_SIZE, size or USUAL_TEXT_SIZE)
        size = None if length.endswith("rem") and size else size  # the root's size may be any
    font = style.get("font-family", font).partition(",")[0].strip("\"' ")
    is_visible = {"hidden": False, "collapse": False, "visible": True}.get(style.get("visibility", ""), is_visible)
    ink, paper = (UNKNOWN, UNKNOWN) if has_edge else (ink, paper)
    return Inherited(ink, paper, size, is_visible, variables, font, is_leftward)


@lru_cache(maxsize=1024)
def _colour(value: str) -> str:
    colour = parse_color(f"#{value}" if re.fullmatch("[0-9a-f]{6}", value) else value[:LONGEST_VARIABLE])
    if colour is None or isinstance(colour, str) or colour.space not in ("srgb", "hsl", "hwb", *WHITE_LIGHTNESS):
        return UNKNOWN
    if colour.alpha < 1:
        return CLEAR if colour.alpha <= FAINTEST_OPACITY else UNKNOWN
    if white := WHITE_LIGHTNESS.get(colour.space):  # tinycss2 does not convert these
        lightness, *hue = [(part or 0) / white for part in colour.coordinates[: 2 if "ch" in colour.space else 3]]
        is_end = max(map(abs, hue)) < NEAR_END and not NEAR_END < lightness < 1 - NEAR_END
        return UNKNOWN if not is_end else "#ffffff" if lightness > NEAR_END else "#000000"
    return "#" + "".join([f"{round(255 * min(max(part or 0, 0), 1)):02x}" for part in colour.to("srgb").coordinates])


def _blank(element: Element, reason: Concealment, extras: Extras) -> None:
    """Takes out its own text. Its children may show."""
    own = " ".join([text or "" for text in (element.text, *(child.tail for child in element))])
    if reason is Concealment.ON_A_BAR and not any(map(str.isalnum, own)):  # a spacer, or the stroke between two links
        reason = Concealment.SAME_COLOUR
    if own.strip():
        note_hidden(element, f"{own} {_words_of(element)}" if len(element) else own, reason, extras)
    if element.tag in ("img", "input") and reason is Concealment.INVISIBLE:
        drop(element)
    element.text = _gap(element.text, reason)
    for child in element:
        child.tail = _gap(child.tail, reason)


def _show_as_drawn(element: Element, style: Style, font: str) -> None:
    """Gives text in a symbol font its real characters, and adds the words and signs that the style puts around it."""
    if symbol_table(font):
        element.text = xml_safe(translate_symbols(font, element.text or ""))
        for child in element:
            child.tail = xml_safe(translate_symbols(font, child.tail or ""))
    before, after = (_generated(style, side) for side in ("before", "after"))
    if before:
        element.text = xml_safe(before + (element.text or ""))
    if after and len(element):
        element[-1].tail = xml_safe((element[-1].tail or "") + after)
    elif after:
        element.text = xml_safe((element.text or "") + after)


def _count(element: Element, style: Style, counters: Counters, depth: int) -> None:
    """Fills in the counters that the style puts around it. The numbers of a listing's lines are no part of its code."""
    for side in "before:", "after:":
        if f"{side}content" not in style:
            continue
        counters.enter(style, depth, side)
        if "\x01" in (content := style[f"{side}content"]):
            is_code = element.tag == "code" or next(element.iterancestors("pre", "code"), None) is not None
            label = "" if is_code else counters.filled_in(content)
            is_numbered = any(map(str.isalnum, label)) and label != counters.filled_in(CALL.sub("", content))
            style[f"{side}content"], style[f"{side}counted"] = (
                (f"{label} " if side == "before:" else label) * is_numbered,
                "yes",
            )
            if is_numbered and element.tag == "li" and (parent := element.getparent()) is not None:
                parent.set(LIST_STYLE, "drawn")


def _generated(style: Style, side: str) -> str:
    own = {name.removeprefix(f"{side}:"): value for name, value in style.items() if name.startswith(f"{side}:")}
    is_hidden = own.get("display") == "none" or own.get("visibility") == "hidden" or _veil(own)
    is_icon = "font-family" in own
    text = own.get("content", "")[:LONGEST_VARIABLE]
    return text if not is_hidden and ("counted" in own or (TELLING.search(text) and not is_icon)) else ""


def _words_of(element: Element) -> str:
    """With a space between its blocks, and none at a tag within a word."""
    parts = []
    for event, each in etree.iterwalk(element, events=("start", "end")):
        is_code = each.tag in ("script", "style")
        text = ("" if is_code else each.text) if event == "start" else "" if each is element else each.tail
        parts.append(" " * (each.tag in BLOCKS or each.tag == "br") + (text or ""))
    return "".join(parts)


def _gap(text: str | None, reason: Concealment) -> str | None:
    """What stands on either side must not run together."""
    if text and reason.is_redaction:
        return redaction_mark(text)
    return " " if text and text != text.strip() else None


def _note_looks(element: Element, style: Style) -> None:
    """Writes on the element the tags that its style stands for."""
    if style and element.tag not in ("td", "th"):
        tags = [
            tag or style[name][:3] for name, (how, tag) in STYLED_LOOKS.items() if how.fullmatch(style.get(name, ""))
        ]
    else:
        tags = ["s"] * ("line-through" in style.get("text-decoration", ""))
    if tags:
        element.set(LOOKS, " ".join(tags))
    if style.get("display") == "block" and element.tag == "span":
        _set_apart(element)
    if element.tag in ("b", "strong") and style.get("font-weight") in ("normal", "400"):
        element.tag = "span"
    if element.tag in ("ol", "ul") and "list-style" in style:
        element.set(LIST_STYLE, style["list-style"])


def _set_apart(element: Element) -> None:
    """What stands on a line of its own must not run into its neighbours. Two numbers so stacked are a fraction."""
    parent, following = element.getparent(), element.getnext()
    is_fraction = (
        parent is not None and len(parent) == 2 and "frac" in parent.get("class", "") and following is not None
    )
    if next(element.iterancestors(*PREFORMATTED), None) is None:
        element.text = (
            xml_safe(f" {element.text or ''}") if is_fraction or element.getprevious() is None else element.text
        )
        element.tail = "/" if is_fraction else xml_safe(f" {element.tail or ''}")


def _is_whole_article(element: Element, whole: int) -> bool:
    paragraphs = len(element.findall(".//p"))
    return paragraphs >= LEAST_VEILED_PARAGRAPHS and len(text_of(element)) > LEAST_VEILED_SHARE * whole
