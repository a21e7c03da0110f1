"""Tells apart dashes, dots, small capitals and full-width marks, which differ only in size and company."""

from collections.abc import Callable
from statistics import fmean, median

from inspector.fonts.repair.references import FIRST_CJK
from inspector.fonts.repair.specimens import Specimen, by_font
from inspector.pdf.fonts.faces import EM
from inspector.text.fluency import common_pairs

DASHES = set("-–—−一ー─")
DOTS = set("·・•●")
# Taiwan sets these marks in the middle of their square, where they look like others.
CENTRED_FORMS = dict.fromkeys("◦∘°o。", "。") | dict.fromkeys("’',，", "，") | dict.fromkeys("‘`、丶", "、")
HIGHEST_CENTRED = 0.65  # ems; a quote is higher
TALLEST_BAR = 1.1  # ems; a line for drawing boxes is taller, to join the next
FULL_WIDTH = 0.92  # ems of advance
LONGEST_HYPHEN, LONGEST_EN = 0.45, 0.7
SHORTEST_EN = 0.36  # ems of ink
MINUS_INK = 0.86  # of its advance: a minus sign has room at its sides, and a dash has next to none
THICKEST_DASH = 3  # pixels
TALLEST_SMALL_CAPITAL = 0.86  # of a capital's height, at the most
SOME, MOST, NEARLY_ALL = 0.1, 0.5, 0.9
LEANING = 0.12  # more slant than the font's stems have, which makes a quote a curly one
SMALLEST_BULLET, SMALLEST_DISC = 0.2, 0.42  # ems across
FIXED_PITCH = 0.8  # share of a font's glyphs with one advance
CURLY_FORMS = {"'": ("‘", "’"), '"': ("“", "”"), "″": ("“", "”")}
TYPEWRITER_FORMS = {"˜": "~", "ˆ": "^", "∼": "~", "∗": "*"}
WIDE_FORMS = str.maketrans(",;:?!()", "，；：？！（）") | {ord("⋯"): "…"}
NARROW_FORMS = str.maketrans("，；：？！（）〈〉～", ",;:?!()⟨⟩~")


def settle_marks(specimens: list[Specimen], everything: list[Specimen]) -> None:
    fonts = by_font(everything)
    for specimen in specimens:
        fellows = fonts[specimen.glyphs[0].font]
        if specimen.text in DASHES:
            specimen.settle(_long_dash(specimen) if specimen.advance > FULL_WIDTH else _short_dash(specimen, fellows))
        elif specimen.text in DOTS:
            specimen.settle(_dot(specimen))
        elif specimen.text in CENTRED_FORMS and _is_centred(specimen):
            specimen.settle(CENTRED_FORMS[specimen.text])
        elif (
            specimen.text == "|" and specimen.ink.image.height > TALLEST_BAR * EM and _is_fixed_pitch(specimen, fellows)
        ):
            specimen.settle("│")
        elif specimen.text in CURLY_FORMS and _leans(specimen, fellows):
            opening, closing = CURLY_FORMS[specimen.text]
            specimen.text = opening if _share(specimen, lambda before, after: not before) > NEARLY_ALL else closing
        elif specimen.text in TYPEWRITER_FORMS and _is_fixed_pitch(specimen, fellows):
            specimen.settle(TYPEWRITER_FORMS[specimen.text])
        elif specimen.text == "∗" and sum("a" <= each.text <= "z" for each in fellows) > len(fellows) / 5:
            specimen.text = "*"
        elif "A" <= specimen.text <= "Z" and _is_small_capital(specimen, fellows):
            specimen.text = specimen.text.lower()
        else:
            specimen.text = specimen.text.translate(WIDE_FORMS if specimen.advance > FULL_WIDTH else NARROW_FORMS)


def _dot(specimen: Specimen) -> str:
    width = specimen.ink.box[2]
    if width < SMALLEST_DISC and _share(specimen, lambda *texts: any("ぁ" <= text <= "ヶ" for text in texts)) > SOME:
        return "・"
    is_between = _share(specimen, lambda before, after: bool(before)) > SOME
    return (
        "·"
        if width < SMALLEST_BULLET and (is_between or specimen.advance < FULL_WIDTH)
        else "•"
        if width < SMALLEST_DISC
        else "●"
    )


def _long_dash(specimen: Specimen) -> str:
    if (
        specimen.ink.box[2] < LONGEST_EN
        and _share(specimen, lambda *texts: all(each.isascii() for each in texts)) > MOST
    ):
        return "-"  # Founder sets even a hyphen in a full square
    joins_up = specimen.ink.box[2] >= specimen.advance
    if _share(specimen, lambda before, after: "ァ" <= before <= "ヶ") > MOST:
        return "ー"
    if _is_repeated(specimen):
        return "─" if specimen.text == "─" and joins_up else "—"
    if _share(specimen, lambda before, after: not common_pairs().isdisjoint((f"{before}一", f"一{after}"))) > SOME:
        return "一"
    return "一" if specimen.text == "一" and specimen.ink.image.height > THICKEST_DASH else "—"


def _short_dash(specimen: Specimen, fellows: list[Specimen]) -> str:
    advance, width = specimen.advance, specimen.ink.box[2]
    if _is_fixed_pitch(specimen, fellows):
        return "-" if width < advance else "─" if width > advance + 0.01 or _is_repeated(specimen) else "—"
    if advance < LONGEST_HYPHEN or width < SHORTEST_EN:
        return "-"
    if width >= MINUS_INK * advance:
        return "–" if advance < LONGEST_EN else "—"
    seen = {max(vote, key=vote.__getitem__) for vote in specimen.votes if vote}
    if "−" in seen or not any("a" <= each.text <= "z" for each in fellows):
        return "−"
    has_hyphen = any(each.text in DASHES and each.advance < advance for each in fellows)
    return "—" if advance >= LONGEST_EN else "–" if has_hyphen else "-"


def _is_repeated(dash: Specimen) -> bool:
    return _share(dash, lambda before, after: not DASHES.isdisjoint((before, after)) or before in ("├", "└")) > MOST


def _is_centred(specimen: Specimen) -> bool:
    is_placed = specimen.advance > FULL_WIDTH and specimen.ink.box[0] < HIGHEST_CENTRED
    return is_placed and _share(specimen, lambda *texts: max(texts) >= FIRST_CJK) > MOST


def _leans(specimen: Specimen, fellows: list[Specimen]) -> bool:
    stems = [each.ink.slant for each in fellows if each.text in ("l", "I", "H", "T", "o", "0")]
    return bool(stems) and specimen.ink.slant - median(stems) > LEANING


def _is_fixed_pitch(specimen: Specimen, fellows: list[Specimen]) -> bool:
    return sum(abs(each.advance - specimen.advance) < 0.01 for each in fellows) > max(FIXED_PITCH * len(fellows), 3)


def _is_small_capital(specimen: Specimen, fellows: list[Specimen]) -> bool:
    tallest = max(each.ink.box[0] for each in fellows if "A" <= each.text <= "Z")
    has_small_letter = any(each.text == specimen.text.lower() for each in fellows)
    return specimen.ink.box[0] < TALLEST_SMALL_CAPITAL * tallest and not has_small_letter


def _share(specimen: Specimen, test: Callable[[str, str], bool]) -> float:
    """Of its contexts, in which the texts before and after it pass the test."""
    return fmean(test(context.neighbour(-1), context.neighbour(1)) for context in specimen.contexts)
