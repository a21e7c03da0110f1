"""Weighs a form together with the forms that it draws. Thirty that each draw the next twice make a billion."""

import re
from collections import Counter

import pymupdf

from inspector.model.errors import LimitError
from inspector.model.messages import Message
from inspector.pdf.handle import handle_of
from inspector.pdf.open import OpenPdf

mupdf = pymupdf.mupdf

DRAWING = re.compile(rb"/([^\s/\[\]<>()]{1,127})\s+Do\b")
# Starting a form takes a reader as long as about this much content does.
BYTES_FOR_A_FORM = 200


class NestedForms:
    def __init__(self, pdf: OpenPdf) -> None:
        self._pdf = pdf
        self._document = handle_of(pdf.document)
        self._weighed: dict[int, tuple[int, int]] = {}

    def weight(self, number: int) -> int:
        """The bytes of content that drawing this form takes. A form that draws no other is not unpacked."""
        return self._weigh(number, 1)[0]

    def _weigh(self, number: int, depth: int) -> tuple[int, int]:
        """The weight, and the number of levels from this form down."""
        if number not in self._weighed and depth <= self._pdf.limits.nesting:
            self._weighed[number] = 0, 0  # a loop is cut, as MuPDF cuts it
            weight, levels = BYTES_FOR_A_FORM, 0
            for inner, times in self._drawn_by(number).items():
                inner_weight, inner_levels = self._weigh(inner, depth + 1)
                weight, levels = weight + times * inner_weight, max(levels, inner_levels)
            self._weighed[number] = weight, levels + 1
        if number not in self._weighed or self._weighed[number][1] > self._pdf.limits.nesting:
            raise LimitError(
                Message.of("forms-too-deep", "its forms are nested over {depth} deep", depth=self._pdf.limits.nesting),
                "nesting",
            )
        return self._weighed[number]

    def _drawn_by(self, number: int) -> dict[int, int]:
        form = mupdf.pdf_new_indirect(self._document, number, 0)
        named = mupdf.pdf_dict_getp(form, "Resources/XObject")
        if not mupdf.pdf_dict_len(named):
            return {}
        names = Counter(DRAWING.findall(self._pdf.document.xref_stream(number) or b""))
        return {mupdf.pdf_to_num(mupdf.pdf_dict_gets(named, name.decode("latin-1"))): n for name, n in names.items()}
