"""What a PDF holds besides its pages."""

from msgspec import Struct


class CommentFacts(Struct, omit_defaults=True):
    kind: str  # the annotation's subtype, such as Text or Highlight
    page: int
    object: int
    author: str = ""
    date: str = ""
    text: str = ""  # only in a dossier


class Layer(Struct):
    name: str
    object: int
    is_on: bool  # when the file opens


class XmpEvent(Struct):
    """A step that a program noted in xmpMM:History."""

    action: str
    date: str
    software: str
    detail: str
