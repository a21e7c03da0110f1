"""Raised and lowered text in Unicode's own characters, where it has them: 10⁻³ and H₂O."""

import re

RAISED = str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
# Commas part the numbers of several notes.
HAS_FORMS = re.compile(r"[\s,]*[0-9+\-−–=()][0-9+\-−–=(),\s]*")


def in_script(text: str, is_raised: bool) -> str | None:
    """None if some of it has no such form."""
    return text.translate(RAISED if is_raised else LOWERED) if HAS_FORMS.fullmatch(text) else None
