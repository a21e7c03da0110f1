"""Decodes every stream, as `qpdf --check` does."""

import re

import pikepdf

from inspector.pdf.open import OpenPdf

STREAM_TROUBLE = re.compile("stream|content|decod|inflate", re.IGNORECASE)
# A wrong length loses nothing: readers look for the end of the stream instead.
NOT_DAMAGE = re.compile("xref stream|cross-reference|jbig2dec|missing|expected endstream|length", re.IGNORECASE)


def damaged_streams(pdf: OpenPdf) -> list[str]:
    try:
        objects = pdf.objects
        problems = objects.check_pdf_syntax()
    except pikepdf.DependencyError:  # JBIG2 needs a program that few have; qpdf itself does not decode it
        problems = objects.get_warnings()
    except pikepdf.PikepdfError as problem:
        return [f"qpdf cannot check the streams: {str(problem).rpartition(': ')[2]}"]
    messages = (problem.replace(objects.filename, "").removeprefix("WARNING:").strip(" :,") for problem in problems)
    return list(dict.fromkeys(m for m in messages if STREAM_TROUBLE.search(m) and not NOT_DAMAGE.search(m)))


def pages_at_fault(pdf: OpenPdf, faults: list[str]) -> list[int]:
    """The pages that qpdf's messages name, themselves or by their content streams."""
    named = {int(number) for fault in faults for number in re.findall(r"object (\d+)", fault)}
    if not named:
        return []
    return [page.number + 1 for page in pdf.document if named & {page.xref, *page.get_contents()}]
