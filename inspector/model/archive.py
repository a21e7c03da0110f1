"""How books are filed."""

from msgspec import Struct


class ArchiveSettings(Struct, frozen=True, forbid_unknown_fields=True):
    chunk_size: int = 800
