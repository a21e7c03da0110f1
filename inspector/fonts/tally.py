"""The first level of testing fonts: what each one draws, and whether that reads as language."""

import re
from collections import defaultdict
from typing import TypeVar

from msgspec.structs import replace

from inspector.model.fonts import FontFacts, FontUsage
from inspector.model.page import UNMAPPED, Page
from inspector.text.fluency import IDEOGRAPH_RUN, fluency, is_flawed, vocabulary

T = TypeVar("T")
FontTally = dict[str, FontUsage]

# Private-use characters and control codes say no more than U+FFFD does.
MEANINGLESS = re.compile(f"[{UNMAPPED}\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\U000f0000-\U0010ffff]")
MATHEMATICAL = re.compile(
    r"(?-i:Math|MATH)|\bmath|math\b|mt-?extra|stmary|wasy|rsfs|^xy[a-z]+-|^katex|^kp--m|^mathjax"
    r"|^(cm(ex|sy|bsy|mi|mib)|ms[ab]m|lasyb?|linew?|lcirclew?|eu[fsre][mbx]|esint|bbm|dsrom)\d"
    r"|cmex|^r?(tx|px|ntx|new[tp]x|mt2?)b?(sy|ex|mi)",
    re.IGNORECASE,
)
# Fonts of mathematics, bullets and icons, whose loss costs no words.
SYMBOLIC = re.compile(
    f"symbol|dings|dingbat|awesome|icon|emoji|ornament|barcode|marvo|^zapfd|{MATHEMATICAL.pattern}", re.IGNORECASE
)

SAMPLE_LENGTH = 100  # characters from each page: enough to tell prose from rubbish
SHORT_SAMPLE = 500  # of any font
LONG_SAMPLE = 2500  # of the body's font, to find a partly wrong map
STRAY_SHARE = 0.015  # of a font's characters: unmapped ligatures, hyphens and quotes stay under it
FLUENT = 5.0  # log-odds beyond which text is taken to be language
DOUBTFUL = -4.5  # about one garbled word
DOUBTFUL_IDEOGRAPHS = -0.8  # four pairs, none of them a word: a title may be no longer
ODD_PAGE = -12.0  # one page in a sound font has to be plainly wrong, since books hold code and hashes too


def tally_fonts(pages: list[Page]) -> FontTally:
    tally: FontTally = defaultdict(FontUsage)
    for page in pages:
        spans = defaultdict(list)
        for line in page.lines:
            for span in line.spans:
                spans[span.font].append(span)
        texts = {font: " ".join([span.text for span in drawn]) for font, drawn in spans.items()}
        for font, text in texts.items():
            usage = tally[font]
            usage.characters += len(text) - text.count(" ")
            usage.pages.append(page.number)
            usage.is_visible = usage.is_visible or any(span.alpha for span in spans[font])
            length = max(LONG_SAMPLE // len(usage.pages) ** 2, SAMPLE_LENGTH)  # a short file gives enough too
            start = max(len(text) - length, 0) // 2
            usage.samples.append(text[start : start + length])
            if (UNMAPPED in text or not text.isprintable()) and (lost := len(MEANINGLESS.findall(text))):
                usage.unmapped[page.number] = lost
        if texts:
            body = max(texts, key=lambda font: len(texts[font]))
            if fluency(tally[body].samples[-1][:SAMPLE_LENGTH]) < DOUBTFUL and fluency(texts[body]) < ODD_PAGE:
                tally[body].odd_pages.append(page.number)
    return dict(tally)


def merge_tallies(tallies: list[FontTally]) -> FontTally:
    merged: FontTally = defaultdict(FontUsage)
    for tally in tallies:
        for font, usage in tally.items():
            whole = merged[font]
            whole.characters += usage.characters
            whole.is_visible |= usage.is_visible
            whole.pages += usage.pages
            whole.samples += usage.samples
            whole.unmapped |= usage.unmapped
            whole.odd_pages += usage.odd_pages
            whole.em = min(whole.em, usage.em)
            whole.false_pages += usage.false_pages
            for key, flag in usage.flagged.items():
                earlier = whole.flagged.get(key) or replace(flag, count=0, pages=[])
                count, pages = earlier.count + flag.count, earlier.pages + flag.pages
                is_mended = earlier.is_mended and flag.is_mended
                whole.flagged[key] = replace(earlier, count=count, pages=pages, is_mended=is_mended)
    return {font: merged[font] for font in sorted(merged) if merged[font].characters}


def measure_font(declared: list[FontFacts], name: str, usage: FontUsage) -> FontFacts:
    """`declared` is what the font objects of this name say of themselves."""
    sample = _sample(usage)
    return FontFacts(
        name,
        type=", ".join(sorted({font.type for font in declared})),
        encoding=", ".join(sorted({font.encoding for font in declared})),
        is_embedded=all(font.is_embedded for font in declared),
        is_subset=any(font.is_subset for font in declared),
        is_standard=all(font.is_standard for font in declared if not font.is_embedded)
        and any(font.is_standard for font in declared),
        has_to_unicode=bool(declared) and all(font.has_to_unicode for font in declared),
        characters=usage.characters,
        is_visible=usage.is_visible,
        coverage=round(1 - sum(usage.unmapped.values()) / usage.characters, 4),
        title=next((font.title for font in declared), name),
        pages=usage.pages,
        em=usage.em,
        sample=" ".join(sample.split())[: SAMPLE_LENGTH // 2],
        fluency=round(fluency(sample), 1),
    )


def doubt_meaning(fonts: list[FontFacts], tally: FontTally) -> list[FontFacts]:
    """The fonts whose text may not be what the page shows."""
    texts = [font for font in fonts if not SYMBOLIC.search(font.name)]
    fluent = [font for font in texts if font.fluency > FLUENT]
    if not fluent:
        return [font for font in texts if font.fluency <= 0]
    doubted = {font.name for font in texts if tally[font.name].odd_pages}
    main = max(fluent, key=lambda font: font.characters)
    if is_flawed(_sample(tally[main.name], LONG_SAMPLE)):
        doubted.add(main.name)
    if strange := [font for font in texts if font.fluency < 0 and _is_strange(tally[font.name], frozenset())]:
        familiar = vocabulary(" ".join(_sample(tally[font.name], LONG_SAMPLE) for font in fluent))
        doubted.update(font.name for font in strange if _is_strange(tally[font.name], familiar))
    return [font for font in texts if font.name in doubted]


def spread(items: list[T], count: int) -> list[T]:
    """At most `count` of them, evenly spaced."""
    return items[:: -(-len(items) // count) or 1]


def _sample(usage: FontUsage, length: int = SHORT_SAMPLE) -> str:
    samples = spread(usage.samples, length // SAMPLE_LENGTH)
    return " ".join([text[: length // len(samples)] for text in samples])


def _is_strange(usage: FontUsage, familiar: frozenset[str]) -> bool:
    sample = _sample(usage)
    return fluency(sample, familiar) < (DOUBTFUL_IDEOGRAPHS if IDEOGRAPH_RUN.search(sample) else DOUBTFUL)
