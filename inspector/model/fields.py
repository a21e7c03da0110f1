"""A place on a form where an answer goes."""

from msgspec import Struct

from inspector.model.geometry import Box

TICKED, UNTICKED = "☑", "☐"


class Field(Struct, gc=False):
    box: Box
    answer: str = ""  # on one line; empty if it was left blank

    @property
    def is_tick(self) -> bool:
        return self.answer in (TICKED, UNTICKED)
