"""Text that a reader cannot see: where it is and why. These facts are stored, so they never hold its words."""

from msgspec import Struct

from inspector.model.codes import Code
from inspector.model.geometry import Box
from inspector.model.messages import Message


class Concealment(Code):
    """Why a reader cannot see some text. Each message completes "the text is ..."."""

    COVERED = Message.of("covered", "under a box, an image or hatching")
    MARKED = Message.of("marked", "under a redaction that was never applied")
    ON_A_BAR = Message.of("on-a-bar", "on a dark bar of its own colour")
    BLACKED_OUT = Message.of("blacked-out", "under a blacked-out part of the scan")
    PICTURED = Message.of("pictured", "in a scan or a picture, under a bar that can be taken off")
    OVERLAID = Message.of("overlaid", "behind other artwork")
    SAME_COLOUR = Message.of("same-colour", "the colour of its background")
    INVISIBLE = Message.of("invisible", "invisible, with no scan beneath")
    TINY = Message.of("tiny", "too small to read")
    OFF_PAGE = Message.of("off-page", "off the page")
    CLIPPED = Message.of("clipped", "clipped away")
    LAYER = Message.of("layer", "in a hidden layer")
    SUBSTITUTED = Message.of("substituted", "declared in place of what is drawn")
    WHITED_OUT = Message.of("whited-out", "under a blank box")
    CUT_OFF = Message.of("cut-off", "cut off by the edge of its cell, its figure or the page")
    PRINT_MARK = Message.of("print mark", "a print mark or a line number that is not shown")
    DESCRIPTION = Message.of("description", "a description of what is drawn")
    REPEAT = Message.of("repeat", "a copy of words that show nearby")
    FIGURE_LABEL = Message.of("figure-label", "in a figure that is scaled too far down to read")
    DAMAGE = Message.of("damage", "not visible on a damaged page")

    @property
    def is_redaction(self) -> bool:
        return self in (self.COVERED, self.MARKED, self.ON_A_BAR, self.BLACKED_OUT, self.PICTURED)

    @property
    def is_leftover(self) -> bool:
        """Whether it comes of making the page, with no sign that anybody meant to hide it."""
        return self in (
            self.OVERLAID,
            self.CUT_OFF,
            self.PRINT_MARK,
            self.DESCRIPTION,
            self.REPEAT,
            self.FIGURE_LABEL,
            self.DAMAGE,
        )


class HiddenText(Struct):
    page: int
    box: Box
    reason: Concealment
    letters: int = 1  # how many letters and digits
