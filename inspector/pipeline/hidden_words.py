"""The steps that keep a PDF's hidden words out of its Document and of a report that is stored with it."""

from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from inspector.diagnosis.rules import run_rules
from inspector.document.masking import mask_document, masked, secrets_of
from inspector.document.model import Document
from inspector.model.hidden import Concealment, HiddenText
from inspector.model.report import Report
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.history.redacted import redacted_words
from inspector.pdf.open import MUPDF_ERRORS, open_pdf, take_warnings
from inspector.pdf.visibility.hidden_text import reveal_hidden_text
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import Survey
from inspector.text.secrets import Secrets

# Facts that are measured or that quote only visible text. The name has secrets of its own.
UNMASKED_FACTS = ("name", "diagnosis", "structure", "fonts", "images", "thresholds")


class MaskedDocument(Struct):
    document: Parcel[Document]
    secrets: Secrets = Secrets()
    # For the file's name, which a person chose: white keywords that repeat it must not cost a book its title.
    redacted: Secrets = Secrets()


def without_hidden_words(survey: Survey, document: Parcel[Document], runner: Runner) -> MaskedDocument:
    """Only pages that hide words are read again, since the survey keeps none of those words."""
    pages = [sorted({text.page for text in part.hidden if _is_meant(text)}) for part in survey.parts]
    reveal = partial(_reveal, survey.source, survey.settings)
    parts = runner.map(reveal, list(filter(None, pages)), "reading") if any(pages) else []
    passages = [passage for part in parts for passage in part]
    passages += runner.run(_from_earlier_revisions, survey.source, survey.settings)
    return runner.run(_mask, document, passages) if passages else MaskedDocument(document)


def mask_report(report: Report, secrets: Secrets, redacted: Secrets, settings: Settings) -> Report:
    """The findings are made again from masked facts, so that their own wording is left alone."""
    assert report.facts is not None
    facts = replace(masked(report.facts, secrets, UNMASKED_FACTS), name=masked(report.facts.name, redacted))
    return replace(report, facts=facts, findings=run_rules(facts, settings.rules))


def _is_meant(text: HiddenText) -> bool:
    return bool(text.letters) and not text.reason.is_leftover


def _reveal(source: Source, settings: Settings, pages: list[int]) -> list[tuple[str, bool]]:
    """Each hidden passage, and whether it was redacted."""
    document = open_pdf(source, settings.limits).document
    found = [words for page in pages for words in reveal_hidden_text(document, page) if not words.reason.is_leftover]
    take_warnings()
    return [(words.text, words.reason.is_redaction or words.reason is Concealment.WHITED_OUT) for words in found]


def _from_earlier_revisions(source: Source, settings: Settings) -> list[tuple[str, bool]]:
    words: list[str] = []
    with suppress(*MUPDF_ERRORS):  # the report says that the revisions could not be examined
        words = redacted_words(open_pdf(source, settings.limits))
    take_warnings()
    return [(text, True) for text in words]


def _mask(parcel: Parcel[Document], passages: list[tuple[str, bool]]) -> MaskedDocument:
    document = parcel.open()
    secrets = secrets_of(document, [text for text, _ in passages])
    redacted = secrets_of(document, [text for text, is_redacted in passages if is_redacted])
    return MaskedDocument(Parcel(mask_document(document, secrets)), secrets, redacted)
