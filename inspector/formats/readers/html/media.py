"""Evaluates CSS media queries for a desktop screen, and reads lengths."""

import operator
import re

WIDTH, HEIGHT = 1280, 800
USUAL_TEXT_SIZE = 16
PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 37.8, "mm": 3.78, "rem": USUAL_TEXT_SIZE}
PIXELS |= {"vw": WIDTH / 100, "vh": HEIGHT / 100}
LENGTH = re.compile(r"([-+]?(?:\d+(?:\.\d+)?|\.\d+))([a-z%]*)")
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
SIZES = {"width": WIDTH, "height": HEIGHT, "device-width": WIDTH, "device-height": HEIGHT}
TRUE_FEATURES = re.compile(
    r"color|(?:any-)?(?:hover(?::hover)?|pointer(?::fine)?)|orientation:landscape|prefers-.*:(?:light|no-preference)"
)


def pixels(length: str, em: float = USUAL_TEXT_SIZE, whole: float = WIDTH) -> float | None:
    """None for anything but a plain length. `whole` is what 100% stands for."""
    found = LENGTH.fullmatch(length)
    unit = found and {**PIXELS, "em": em, "%": whole / 100}.get(found[2])
    return float(found[1]) * unit if found and unit is not None else None


def holds_on_screen(queries: str) -> bool:
    return any(map(_holds, queries.lower().split(",")))


def _holds(query: str) -> bool:
    words = set(re.sub(r"\([^()]*\)", " ", query).split())
    features = [_feature_holds("".join(feature.split())) for feature in re.findall(r"\(([^()]*)\)", query)]
    is_screen = words <= {"screen", "all", "only", "and", "or", "not"}
    return (is_screen and (any(features) if "or" in words else all(features))) != ("not" in words)


def _feature_holds(feature: str) -> bool:
    ranged = re.sub(r"^(min|max)-(.*):", lambda found: found[2] + (">=" if found[1] == "min" else "<="), feature)
    terms = re.split(r"([<>]=?|=)", ranged)
    if len(terms) == 1:
        return bool(TRUE_FEATURES.fullmatch(feature))
    values = [SIZES.get(term) or pixels(term) for term in terms[::2]]
    pairs = zip(values, terms[1::2], values[1:], strict=False)
    return all(left is not None and right is not None and COMPARISONS[sign](left, right) for left, sign, right in pairs)
