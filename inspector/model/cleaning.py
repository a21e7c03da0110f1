"""Which cleaning rules run."""

from enum import StrEnum

from msgspec import Struct


class CleaningRule(StrEnum):
    """In the order in which they run."""

    LINE_ENDS = "line-ends"
    CONTROL_CHARACTERS = "control-characters"
    BROKEN_LINES = "broken-lines"
    ODD_SPACES = "odd-spaces"
    TABLE_BORDERS = "table-borders"
    SPACE_RUNS = "space-runs"
    BLANK_LINES = "blank-lines"


class CleaningSettings(Struct, frozen=True, forbid_unknown_fields=True):
    skip: tuple[CleaningRule, ...] = ()
