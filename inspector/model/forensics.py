"""What a PDF hides, and what happened to it."""

from msgspec import Struct

from inspector.model.geometry import Box


class ForensicSettings(Struct, frozen=True, forbid_unknown_fields=True):
    trust_roots: tuple[str, ...] = ()  # certificate files


class HiddenText(Struct):
    """Where text is hidden. The words are left out, so that no stored report can leak them."""

    page: int
    box: Box
    reason: str


class Forensics(Struct):
    hidden: list[HiddenText] = []
