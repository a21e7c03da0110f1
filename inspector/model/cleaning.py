"""Which cleaning rules run."""

from msgspec import Struct


class CleaningSettings(Struct, frozen=True, forbid_unknown_fields=True):
    skip: tuple[str, ...] = ()
