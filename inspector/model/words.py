"""How words are cut and counted."""

from msgspec import Struct


class WordSettings(Struct, frozen=True, forbid_unknown_fields=True):
    segment: bool = True
