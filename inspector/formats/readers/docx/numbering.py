"""Works out the numbers that Word draws before headings, clauses and list items. The file does not hold them."""

import re
from collections import defaultdict
from dataclasses import dataclass

from lxml.etree import _Element as Element

from inspector.formats.readers.docx.package import W, child, switch, value
from inspector.formats.readers.markup import whole_number
from inspector.text.numerals import to_roman

PLACE = re.compile(r"%([1-9])")
CHINESE_FORMATS = ("chineseCounting", "japaneseCounting", "taiwaneseCounting", "ideographDigital")
SERIES = {"ideographTraditional": "甲乙丙丁戊己庚辛壬癸", "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"}
LARGEST_SPELLED = 999


@dataclass(frozen=True)
class Level:
    format: str = "bullet"
    template: str = ""
    start: int = 1
    is_legal: bool = False  # every part of the label in digits


class Numbering:
    def __init__(self, part: Element) -> None:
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

    def next_label(self, list_id: str, depth: int) -> str | None:
        """Empty for a bullet, and None for a paragraph that is in no list."""
        if list_id not in self._lists:
            return None
        abstract, levels = self._lists[list_id]
        level, counts = levels.get(depth, Level()), self._counts[abstract]
        counts[depth] = self._restarts.pop((list_id, depth), counts.get(depth, level.start - 1) + 1)
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]

        def part(place: re.Match[str]) -> str:
            shown = levels.get(index := int(place[1]) - 1, Level())
            return spell(counts.setdefault(index, shown.start), "decimal" if level.is_legal else shown.format)

        return "" if level.format == "bullet" else PLACE.sub(part, level.template).strip() or None


def spell(number: int, format: str) -> str:
    if format == "none":
        return ""
    if 0 < number <= LARGEST_SPELLED:
        if format.endswith(("Letter", "Roman")):
            text = to_roman(number) if format.endswith("Roman") else chr(97 + (number - 1) % 26) * ((number + 25) // 26)
            return text.upper() if format.startswith("upper") else text
        if format.startswith(CHINESE_FORMATS):
            return _chinese(number)
        if number <= len(series := SERIES.get(format.removesuffix("Chinese"), "")):
            return series[number - 1]
    return f"{number:02}" if format == "decimalZero" else str(number)


def _chinese(number: int) -> str:
    places = zip(f"{number:03}", ("百", "十", ""), strict=True)
    text = "".join("零一二三四五六七八九"[int(digit)] + (unit if digit != "0" else "") for digit, unit in places).strip(
        "零"
    )
    return text[1:] if text.startswith("一十") else text


def _depth(element: Element) -> int:
    return whole_number(element.get(f"{W}ilvl"), 0)


def _level(element: Element) -> Level:
    format, template = value(element, "numFmt") or "decimal", value(element, "lvlText") or ""
    return Level(format, template, whole_number(value(element, "start"), 1), bool(switch(element, "isLgl")))
