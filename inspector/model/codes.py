"""Stable codes that have a wording for people."""

from enum import StrEnum
from typing import Self

from inspector.model.messages import Message


class Code(StrEnum):
    """Each member is defined by a Message. The Message's code is the member's value, and is what gets stored."""

    _value_: str
    message: Message

    def __new__(cls, message: Message) -> Self:
        member = str.__new__(cls, message.code)
        member._value_, member.message = message.code, message
        return member
