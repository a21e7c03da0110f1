"""A formula that a page gives as TeX."""

import html
import re
from itertools import accumulate
from xml.etree.ElementTree import Element

from lxml import etree

from inspector.formats.readers.math.formula import Formula
from inspector.formats.readers.math.mathml import from_mathml

COMMENT_OR_LABEL = re.compile(r"(?<!\\)%.*|\\label\{[^{}]*\}|\\(?:nonumber|notag)\b")
# These only open a display, and may not stand within one.
DISPLAYS = {"equation": "gathered", "gather": "gathered", "align": "aligned", "eqnarray": "aligned"}
DISPLAY = re.compile(rf"(\\(?:begin|end))\{{({'|'.join(DISPLAYS)})\*?\}}")
ARGUMENT_COUNTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3}
# Characters. The parser's time grows faster than the length.
LONGEST_FORMULA = 5000
# No space inside either sign and no digit after the second, so that "$5 and $10" is none.
BETWEEN_DOLLARS = r"(?<![A-Za-z0-9$\\])\$(?!\s)((?:[^$\\`]|\\.)+)(?<!\s)\$(?![A-Za-z0-9$])"
SIGN_OF_TEX = re.compile(r"\\[A-Za-z]|[\^=]|_[{\w](?![A-Za-z])")
# Words, or what lies between two prices or two of a shell's variables.
PROSE = re.compile(r"[^\W\d]{4}|[\u2e80-\uffef]|\w [^\W\d]{2}|[^\W\d]{2} \w|[-/,:;(]$")


def is_formula(between_dollars: str) -> bool:
    return bool(SIGN_OF_TEX.search(between_dollars)) or not PROSE.search(between_dollars)


def from_tex(source: str) -> Formula | None:
    """None where it does not parse, as with the author's own macros."""
    from latex2mathml.converter import convert_to_element

    source = " ".join(COMMENT_OR_LABEL.sub("", source).split())
    source = DISPLAY.sub(lambda found: f"{found[1]}{{{DISPLAYS[found[2]]}}}", source)
    if not source or len(source) > LONGEST_FORMULA or not _is_balanced(source):
        return None
    try:
        parsed = convert_to_element(re.sub(r"\{(?:aligned|gathered)\}", "{matrix}", source))
        tree = _as_lxml(parsed)
    except Exception:  # the library's errors share no class, and it raises built-in ones too
        return None
    has_unknown_command = any(re.match(r"\\[A-Za-z]", each.text or "") for each in tree.iter())
    if has_unknown_command or any(len(each) < ARGUMENT_COUNTS.get(each.tag, 0) for each in tree.iter()):
        return None
    return Formula(source, from_mathml(tree).plain.strip() or source)


def _is_balanced(source: str) -> bool:
    """Whether its braces pair up, and no dollar sign would end it early in Markdown."""
    bare = re.sub(r"\\.", "", source)
    depths = [0, *accumulate(1 if sign == "{" else -1 for sign in re.findall("[{}]", bare))]
    return min(depths) == depths[-1] == 0 and "$" not in bare and not bare.endswith("\\")


def _as_lxml(source: Element) -> etree._Element:
    element = etree.Element(source.tag, {name: html.unescape(value) for name, value in source.attrib.items()})
    element.text = html.unescape(source.text or "")
    element.extend(map(_as_lxml, source))
    return element
