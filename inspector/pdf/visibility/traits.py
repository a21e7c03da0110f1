"""What a page uses that can hide text, from its resources and a search of its content. It spares most pages a look."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import IntFlag, auto
from typing import Any
from weakref import WeakKeyDictionary

from inspector.pdf.nodes import Node, mupdf, page_node, trailer_of
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.visibility.layers import correct_membership, is_hidden
from inspector.pdf.visibility.sizeless import may_have_sizeless_text


class Trait(IntFlag):
    EFFECTS = auto()  # patterns, soft masks, blend modes or transparent groups
    MARKED = auto()  # marked content, which may have an ActualText
    CLIPS = auto()
    SHAPED_CLIPS = auto()  # which may hide text within their bounds
    CROPPED = auto()
    HIDDEN_LAYER = auto()
    CORRECTED_LAYER = auto()  # MuPDF had it wrong, perhaps until after the page was read
    TYPE_3 = auto()
    BLANK_GLYPHS = auto()  # in a Type 3 font, perhaps
    SIZELESS_TEXT = auto()  # perhaps
    STROKED_TEXT = auto()  # which hides nothing, but is found by the same search


NONE = Trait(0)
# Under any other blend mode, black text may leave white paper as it is.
PLAIN_BLENDS = ("", "Normal", "Compatible", "Multiply", "Darken")
FAINT_GROUP = 1 / 8
# In the content's units. A thinner rectangle shows only a sliver of the letters that it meets.
THINNEST_CLIP = 4
# A font has blank glyphs for a space, a fixed space and what it lacks.
MOST_BLANK_GLYPHS = 3
# In bytes: a longer glyph is taken to paint, unless it is among the font's first few.
LONGEST_BLANK, FIRST_GLYPHS = 64, 8
# In bytes: enough for six numbers and the operator before them.
OPERANDS = 90

CLIP = re.compile(rb"W(?<=\sW)\*?\s")
FILL_AND_STROKE = re.compile(rb"Tr(?<=\s2\sTr)")
TRANSFORM = re.compile(rb"cm(?<=\scm)\s")
PATH_OPERATORS = (b"re", b"h", b"l", b"c", b"v", b"y")
PAINTING = re.compile(rb"\s(?:[fFBbSs]\*?|Do|BI|sh)(?:\s|$)|T[jJ]")
WHITE_PAINT = re.compile(rb"\s(?:1 g|1 1 1 rg|0 0 0 0 k)\s")

# By object number: a dictionary of resources with all that it leads to, or the content of one form, or a font.
_known: WeakKeyDictionary[Any, dict[int, Trait]] = WeakKeyDictionary()


def correct_layers(document: Any, number: int) -> None:
    """To be called before a page is drawn. One that is too damaged for this fails then."""
    with suppress(*MUPDF_ERRORS):
        if trailer_of(document)["Root/OCProperties"]:
            traits_of(document, page_node(document, number))


def traits_of(document: Any, page: Node) -> Trait:
    """It also corrects the rules of the page's layers, where MuPDF would misread them."""
    search = _Search(document, _known.setdefault(document.this, {}))
    contents = page["Contents"]
    traits = _content_traits(b"\n".join(map(_decoded, contents.elements() or [contents])))
    traits |= search.resources(page.inherited("Resources"))
    for annotation in page["Annots"].elements():
        if (form := annotation["AP/N"]).is_stream:
            traits |= search.form(form) | search.resources(form["Resources"])
        traits |= search.layer(annotation["OC"])
    edges = zip(page.inherited("CropBox").elements(), page.inherited("MediaBox").elements(), strict=False)
    return traits | Trait.CROPPED if any(inner.real != outer.real for inner, outer in edges) else traits


class _Search:
    def __init__(self, document: Any, known: dict[int, Trait]) -> None:
        self._document, self._known = document, known

    def resources(self, root: Node) -> Trait:
        """Follows the forms. Many may share one dictionary that lists them all, so none is opened twice."""
        traits, waiting, seen = NONE, [root], set[int]()
        while waiting:
            if not (resources := waiting.pop()) or (number := resources.number) in seen:
                continue
            if number in self._known:
                traits |= self._known[number]
                continue
            seen |= {number} - {0}  # one that stands inside another object is met once
            objects = resources["XObject"].values()
            forms = [each for each in objects if each["Subtype"].name == "Form"]
            traits |= Trait.EFFECTS if _declares_effects(resources, has_forms=bool(forms)) else NONE
            for layer in resources["Properties"].values() + [each["OC"] for each in objects]:
                traits |= self.layer(layer)
            for font in resources["Font"].values():
                traits |= self._font(font)
            for form in forms:
                if form.number not in seen:
                    seen.add(form.number)
                    traits |= self.form(form)
                    waiting.append(form["Resources"])
        if root and root.number:
            self._known[root.number] = traits
        return traits

    def form(self, form: Node) -> Trait:
        if form.number not in self._known:
            content = _decoded(form)
            has_text = b"BT" in content or b"Do" in content
            self._known[form.number] = Trait.CLIPS | _content_traits(content) if has_text else NONE  # by its BBox
        return self._known[form.number]

    def layer(self, layer: Node) -> Trait:
        if layer["Type"].name not in ("OCG", "OCMD"):
            return NONE
        traits = Trait.CORRECTED_LAYER if correct_membership(self._document, layer) else NONE
        return traits | Trait.HIDDEN_LAYER if is_hidden(self._document, layer) else traits

    def _font(self, font: Node) -> Trait:
        if (number := font.number) in self._known:
            return self._known[number]
        traits = NONE
        if glyphs := font["CharProcs"].values():
            short = glyphs[:FIRST_GLYPHS] + [g for g in glyphs[FIRST_GLYPHS:] if g["Length"].real <= LONGEST_BLANK]
            programs = list(map(_decoded, short))
            blank = sum(not PAINTING.search(program) or bool(WHITE_PAINT.search(program)) for program in programs)
            are_alike = len(set(programs)) == 1  # then they show no letters, and may show nothing
            is_blank = blank > MOST_BLANK_GLYPHS or blank == len(glyphs) or are_alike
            traits = Trait.TYPE_3 | Trait.BLANK_GLYPHS if is_blank else Trait.TYPE_3
        if number:
            self._known[number] = traits
        return traits


def _decoded(stream: Node) -> bytes:
    with suppress(*MUPDF_ERRORS):
        if stream.is_stream:
            return bytes(mupdf.fz_buffer_extract_copy(mupdf.pdf_load_stream(stream.owned())))
    return b""


def _content_traits(content: bytes) -> Trait:
    traits = Trait.MARKED if b"BDC" in content else NONE
    if FILL_AND_STROKE.search(content):
        traits |= Trait.STROKED_TEXT
    if may_have_sizeless_text(content):
        traits |= Trait.SIZELESS_TEXT
    if not CLIP.search(content):
        return traits
    is_plain = all(map(_is_plain_rectangle, _words_before(CLIP, content)))
    is_plain = is_plain and not any(map(_is_slanted, _words_before(TRANSFORM, content)))
    return traits | Trait.CLIPS if is_plain else traits | Trait.CLIPS | Trait.SHAPED_CLIPS


def _words_before(operator: re.Pattern[bytes], content: bytes) -> Iterator[list[bytes]]:
    starts = [found.start() for found in operator.finditer(content)]
    return map(bytes.split, {content[max(0, start - OPERANDS) : start] for start in starts})


def _is_plain_rectangle(words: list[bytes]) -> bool:
    if len(words) < 5 or words[-1] != b"re" or (len(words) > 5 and words[-6] in PATH_OPERATORS):
        return False
    return min(abs(_number(words[-2])), abs(_number(words[-3]))) >= THINNEST_CLIP


def _is_slanted(words: list[bytes]) -> bool:
    if len(words) < 6:
        return False
    a, b, c, d = map(_number, words[-6:-2])
    return bool((a or d) and (b or c))


def _number(word: bytes) -> float:
    try:
        return float(word)
    except ValueError:
        return 0.0


def _declares_effects(resources: Node, has_forms: bool) -> bool:
    return any(pattern["PatternType"].real == 1 for pattern in resources["Pattern"].values()) or any(
        state["SMask"].is_dictionary
        or state["BM"].name not in PLAIN_BLENDS
        or (has_forms and bool(state["ca"]) and state["ca"].real < FAINT_GROUP)
        for state in resources["ExtGState"].values()
    )
