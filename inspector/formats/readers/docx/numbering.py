"""Works out the numbers that Word draws before headings, clauses and list items. The file does not hold them."""

import re
from collections import defaultdict
from dataclasses import dataclass

from lxml.etree import _Element as Element

from inspector.formats.readers.docx.package import W, child, switch, value
from inspector.formats.readers.docx.styles import Style
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.markup import attribute, whole_number
from inspector.formats.readers.number_formats import spell
from inspector.model.messages import Message
from inspector.text.symbol_fonts import translate_symbols

PLACE = re.compile(r"%([1-9])")
DEEPEST_LEVEL = 9
# Bullets that say something.
TICKS = frozenset("☐☑☒✓✔✗✘")


@dataclass(frozen=True)
class Level:
    format: str = "bullet"
    template: str = ""
    start: int = 1
    is_legal: bool = False  # every part of the label in digits
    restart: int = DEEPEST_LEVEL  # it counts anew after an item of this level or a higher one, from 1
    style: str = ""  # the paragraph style that it numbers


class Numbering:
    def __init__(self, part: Element, extras: Extras) -> None:
        self._extras = extras
        abstracts = {item.get(f"{W}abstractNumId"): item for item in part.iterchildren(f"{W}abstractNum")}
        by_style = {value(item, "styleLink"): item for item in abstracts.values() if value(item, "styleLink")}
        self._lists: dict[str | None, tuple[Element, dict[int, Level]]] = {}
        self._restarts: dict[tuple[str | None, int], int] = {}
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)  # lists of one definition count together
        for item in part.iterchildren(f"{W}num"):
            list_id, abstract = item.get(f"{W}numId"), abstracts.get(value(item, "abstractNumId"), item)
            abstract = by_style.get(value(abstract, "numStyleLink"), abstract)
            levels = {_depth(level): _level(level) for level in (*abstract.iter(f"{W}lvl"), *item.iter(f"{W}lvl"))}
            self._lists[list_id] = abstract, levels
            for override in item.iterchildren(f"{W}lvlOverride"):
                if child(override, "startOverride") is not None:
                    self._restarts[list_id, _depth(override)] = whole_number(value(override, "startOverride"), 1)

    def next_label(self, style: Style) -> str | None:
        """Empty for a plain bullet, and None for a paragraph that is in no list."""
        if (list_id := style.list_id) not in self._lists:
            return None
        abstract, levels = self._lists[list_id]
        by_style = (depth for depth, level in levels.items() if level.style and level.style == style.numbered_style)
        depth = next(by_style, style.list_level)
        level, counts = levels.get(depth, Level()), self._counts[abstract]
        counts[depth] = self._restarts.pop((list_id, depth), counts.get(depth, level.start - 1) + 1)
        for deeper in [other for other in counts if other > depth < levels.get(other, level).restart]:
            del counts[deeper]

        def part(place: re.Match[str]) -> str:
            shown = levels.get(index := int(place[1]) - 1, Level())
            return self._spell(counts.setdefault(index, shown.start), "decimal" if level.is_legal else shown.format)

        if level.format == "bullet":
            return level.template if level.template in TICKS else ""
        return PLACE.sub(part, level.template).strip() or None

    def _spell(self, number: int, format: str) -> str:
        if (spelled := spell(number, format)) is None:
            template = "list numbers in Word's format {format} are given in digits"
            self._extras.warn(Message.of("number-format-unknown", template, format=format))
        return str(number) if spelled is None else spelled


def _depth(element: Element) -> int:
    return whole_number(element.get(f"{W}ilvl"), 0)


def _level(element: Element) -> Level:
    named = next(element.iter(f"{W}numFmt"), None)  # a custom one stands within alternatives
    format = attribute(named, "format") or attribute(named, "val") or "decimal"
    font = attribute(child(element, "rPr", "rFonts"), "ascii")
    template = value(element, "lvlText") or ""
    return Level(
        format,
        translate_symbols(font, template) if format == "bullet" else template,
        whole_number(value(element, "start"), 1),
        bool(switch(element, "isLgl")),
        whole_number(value(element, "lvlRestart"), DEEPEST_LEVEL),
        value(element, "pStyle") or "",
    )
