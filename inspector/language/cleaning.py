"""One ordered chain of small rules, shared by all formats."""

from inspector.model.cleaning import CleaningSettings
from inspector.model.document import Block


def clean_blocks(blocks: list[Block], settings: CleaningSettings) -> list[Block]:
    return [block for block in blocks if block.text or block.rows]
