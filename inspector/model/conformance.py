"""How a file stands against a standard that it claims to follow."""

from msgspec import Struct

from inspector.model.messages import Message


class Violation(Struct):
    """One requirement, with the places that break it."""

    clause: str
    message: Message  # of the first place
    objects: list[int] = []
    pages: list[int] = []


class Conformance(Struct):
    claim: str  # such as "2b"
    violations: list[Violation] = []
    unchecked: list[Message] = []
