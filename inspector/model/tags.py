"""What a tagged PDF says about the regions of a page. Producers often tag wrongly, so it is evidence and no more."""

from enum import StrEnum

from msgspec import Struct

from inspector.model.geometry import Box


class Role(StrEnum):
    HEADING = "heading"
    LIST_ITEM = "list_item"
    TABLE = "table"
    FIGURE = "figure"
    FORMULA = "formula"
    ARTIFACT = "artifact"  # text that the structure leaves out, as it should running heads


class Tag(Struct, gc=False):
    role: Role
    box: Box  # around its text and images on this page; drawn shapes do not count
    level: int = 0  # of a heading, or the depth of a list item; from 1
    description: str = ""  # of a figure or a formula
    rows: list[list[Box | None]] = []  # of a table, each cell's box, or None for an empty one


def tag_at(tags: list[Tag], role: Role, box: Box) -> Tag | None:
    """The innermost tag in this role that holds the middle of the box."""
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    holding = (tag for tag in reversed(tags) if tag.role is role and tag.box[1] <= y <= tag.box[3])
    return next((tag for tag in holding if tag.box[0] <= x <= tag.box[2]), None)
