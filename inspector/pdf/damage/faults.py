"""What can be wrong with a stream. Each message completes "the object ..."."""

from inspector.model.messages import Message

MISSING = Message.of("object-missing", "is missing")
CUT_SHORT = Message.of("stream-cut-short", "is cut short")
BAD_CHECKSUM = Message.of("stream-checksum", "does not match its checksum")
UNDECODABLE = Message.of("stream-undecodable", "cannot be decoded to its end")
OVERWRITTEN = Message.of("stream-overwritten", "holds bytes that cannot be part of it")
JUMBLED = Message.of("content-jumbled", "is full of syntax errors")
NOT_A_FONT = Message.of("font-unreadable", "is not a font program that can be loaded")


class StreamError(Exception):
    def __init__(self, fault: Message) -> None:
        self.fault = fault
