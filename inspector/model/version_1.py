"""Reads the reports and facts that format version 1 stored, which hold sentences where there are now codes."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from inspector.model.forensics import SignatureStatus
from inspector.model.hidden import Concealment
from inspector.model.messages import Message

T = TypeVar("T")

CODES: dict[str, str] = {
    "under a box, an image or hatching": Concealment.COVERED,
    "under a redaction that was never applied": Concealment.MARKED,
    "on a dark bar of its own colour": Concealment.ON_A_BAR,
    "under a blacked-out part of the scan": Concealment.BLACKED_OUT,
    "behind other artwork": Concealment.OVERLAID,
    "the colour of its background": Concealment.SAME_COLOUR,
    "invisible, with no scan beneath": Concealment.INVISIBLE,
    "too small to read": Concealment.TINY,
    "off the page": Concealment.OFF_PAGE,
    "clipped away": Concealment.CLIPPED,
    "in a hidden layer": Concealment.LAYER,
    "declared in place of what is drawn": Concealment.SUBSTITUTED,
    "intact, signer trusted": SignatureStatus.TRUSTED,
    "intact, signer not verified": SignatureStatus.NOT_VERIFIED,
}

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def current_code(stored: str) -> str:
    """The code for a sentence of version 1, such as a removal's reason. Any other value stays as it is."""
    return CODES.get(stored, stored)


def load_stored(decoded: object, struct: type[T]) -> T:
    """Build a struct, such as a Report or Facts, from the decoded JSON or MessagePack of any format version."""
    try:
        return msgspec.convert(decoded, struct, str_keys=True)
    except msgspec.ValidationError:
        return msgspec.convert(_upgraded(decoded, _type_info(struct)), struct, str_keys=True)


def _upgraded(value: Any, expected: inspect.Type) -> Any:
    """A sentence becomes a code where an enum is expected, and a verbatim Message where a Message is."""
    match value, expected:
        case str(), inspect.EnumType():
            return current_code(value)
        case str(), inspect.StructType() if expected.cls is Message:
            return msgspec.to_builtins(Message.verbatim(value))
        case "", inspect.UnionType() if expected.includes_none and inspect.StrType() not in expected.types:
            return None
        case _, inspect.UnionType():
            return _upgraded(value, next(each for each in expected.types if each != inspect.NoneType()))
        case dict(), inspect.StructType():
            types = {field.encode_name: field.type for field in expected.fields}
            return {name: _upgraded(each, types[name]) for name, each in value.items() if name in types}
        case list(), inspect.ListType() | inspect.VarTupleType():
            return [_upgraded(each, expected.item_type) for each in value]
    return value
