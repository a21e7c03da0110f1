"""The requirements on any object, wherever it stands: sizes, filters and metadata streams."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import pikepdf

from inspector.model.messages import Message
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.review import Clauses, Review

LIMITS: Clauses = ("6.1.12", "6.1.13")
LONGEST_NAME = 127
MOST_OBJECTS = 8_388_607
# In part 1, and in the later parts.
LARGEST_REAL = 32767, 3.403e38
SMALLEST_REAL = 0, 1.175e-38
LONGEST_STRING = 65535, 32767
LONGEST_ARRAY, LARGEST_DICTIONARY = 8191, 4095  # in part 1 alone
FILTERS = {
    "ASCIIHexDecode", "ASCII85Decode", "FlateDecode", "RunLengthDecode", "CCITTFaxDecode", "JBIG2Decode", "DCTDecode",
}  # fmt: skip
INLINE_FILTERS = FILTERS - {"JBIG2Decode"} | {"AHx", "A85", "Fl", "RL", "CCF", "DCT"}


def check_objects(review: Review) -> Iterator[Entry]:
    """Check every object, and give each dictionary in turn."""
    objects = review.pdf.objects
    if len(objects) > MOST_OBJECTS:
        _past_limit(review, 0, Message.of("pdfa-objects", "the number of objects"))
    for each in objects:
        entry = Entry(each)
        yield from check_limits(review, entry.raw, entry.holder)
        if entry.is_stream:
            _check_stream(review, entry)


def check_limits(review: Review, value: Any, holder: int) -> list[Entry]:
    """Check a value and those that stand inside it. Returns the dictionaries among them."""
    later, waiting, dictionaries = review.part > 1, [value], []
    while waiting:
        inner, what = [], None
        match value := waiting.pop():
            case int() if not -(2**31) <= value < 2**31:
                what = Message.of("pdfa-integer", "the integer {value}", value=str(value))
            case Decimal() if value and not SMALLEST_REAL[later] <= abs(value) <= LARGEST_REAL[later]:
                what = Message.of("pdfa-real", "the number {value}", value=f"{value:.6g}")
            case int() | Decimal() | None:
                continue
            case pikepdf.Name() if len(value.unparse(True)) > LONGEST_NAME and _is_long(Entry(value).name_bytes):
                what = Message.of("pdfa-name", "the length of a name")
            case pikepdf.String() if len(bytes(value)) > LONGEST_STRING[later]:
                what = Message.of("pdfa-string", "the length of a string")
            case pikepdf.Array():
                inner = list(value)
                if not later and len(inner) > LONGEST_ARRAY:
                    what = Message.of("pdfa-array", "the length of an array")
            case pikepdf.Dictionary() | pikepdf.Stream():
                items = dict(value.items())
                inner = list(items.values())
                dictionaries.append(Entry(value, holder))
                if any(_is_long(key[1:].encode("utf-8", "surrogateescape")) for key in items):
                    what = Message.of("pdfa-name", "the length of a name")
                elif not later and len(inner) > LARGEST_DICTIONARY:
                    what = Message.of("pdfa-dictionary", "the size of a dictionary")
        if what:
            _past_limit(review, holder, what)
        waiting += [each for each in inner if not (isinstance(each, pikepdf.Object) and each.is_indirect)]
    return dictionaries


def check_filters(review: Review, stream: Entry, is_inline: bool = False) -> None:
    allowed = INLINE_FILTERS if is_inline else FILTERS | ({"JPXDecode"} if review.part > 1 else set())
    settings = stream["DecodeParms"].one_or_many()
    for named in stream["Filter"].one_or_many():
        is_plain = named.name == "Crypt" and all(each["Name"].name in ("", "Identity") for each in settings)
        if named.name not in allowed and (is_inline or not is_plain):
            review.refuse(("6.1.10", "6.1.10" if is_inline else "6.1.7.2"), stream, "Filter", named.name)


def check_utf8(review: Review, name: Entry) -> None:
    """For the names of fonts, colorants and structure types."""
    try:
        name.name_bytes.decode()
    except UnicodeDecodeError:
        review.fail(
            ("", "6.1.8"), name, Message.of("pdfa-name-encoding", "the name {name} is not UTF-8", name=name.name)
        )


def _check_stream(review: Review, stream: Entry) -> None:
    review.forbid(("6.1.7", "6.1.7.1"), stream, "F", "FFilter", "FDecodeParms")
    check_filters(review, stream)


def _is_long(name: bytes) -> bool:
    return len(name) > LONGEST_NAME


def _past_limit(review: Review, holder: int, what: Message) -> None:
    review.fail(LIMITS, holder, Message.of("pdfa-limit", "{key} is past the limit", key=what))
