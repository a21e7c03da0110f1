"""The steps that keep a PDF's hidden words out of its Document and of its report."""

from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from inspector.diagnosis.rules import run_rules
from inspector.document.masking import Passage, mask_document, masked, secrets_of, visible_text
from inspector.document.model import Document
from inspector.model.facts import Facts
from inspector.model.hidden import Concealment, HiddenText
from inspector.model.report import Report
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.history.redacted import redacted_words
from inspector.pdf.open import MUPDF_ERRORS, open_pdf, take_warnings
from inspector.pdf.visibility.hidden_text import reveal_hidden_text
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import Survey, read_visible
from inspector.text.secrets import Secrets

# Facts that are measured or that quote only visible text. The name has secrets of its own.
UNMASKED_FACTS = ("name", "diagnosis", "structure", "fonts", "images", "thresholds")


class MaskedDocument(Struct):
    document: Parcel[Document]
    secrets: Secrets = Secrets()
    # For the file's name, which a person chose: white keywords that repeat it must not cost a book its title.
    redacted: Secrets = Secrets()


def without_hidden_words(survey: Survey, document: Parcel[Document], runner: Runner) -> MaskedDocument:
    passages = _on_pages(survey, runner) + runner.run(_from_earlier_revisions, survey.source, survey.settings)
    return runner.run(_mask, document, passages) if passages else MaskedDocument(document)


def report_without_hidden_words(survey: Survey, report: Report, runner: Runner) -> Report:
    """A check keeps no text. It reads what the pages show only if the report has words that they hide."""
    assert report.facts is not None
    source, settings, passages = survey.source, survey.settings, _on_pages(survey, runner)
    if report.facts.forensics.redacted_later:
        passages += runner.run(_from_earlier_revisions, source, settings)
    if not passages or not runner.run(_repeats_any, report.facts, passages):
        return report
    shown = runner.map(partial(_shown_text, source, settings), [part.numbers for part in survey.parts], "reading")
    return runner.run(mask_report, report, *runner.run(secrets_of, passages, shown), settings)


def mask_report(report: Report, secrets: Secrets, redacted: Secrets, settings: Settings) -> Report:
    """The findings are made again from masked facts, so that their own wording is left alone."""
    assert report.facts is not None
    facts = _masked_facts(report.facts, secrets, redacted)
    return replace(report, facts=facts, findings=run_rules(facts, settings.rules))


def _masked_facts(facts: Facts, secrets: Secrets, redacted: Secrets) -> Facts:
    return replace(masked(facts, secrets, UNMASKED_FACTS), name=masked(facts.name, redacted))


def _repeats_any(facts: Facts, passages: list[Passage]) -> bool:
    return _masked_facts(facts, *secrets_of(passages, [])) != facts


def _shown_text(source: Source, settings: Settings, numbers: range) -> str:
    pdf = open_pdf(source, settings.limits)
    pages, _ = read_visible(pdf, pdf.document, numbers, for_text=False)
    return "\n".join([line.text for page in pages for line in page.lines])


def _on_pages(survey: Survey, runner: Runner) -> list[Passage]:
    """Only pages that hide words are read again, since the survey keeps none of those words."""
    pages = [sorted({text.page for text in part.hidden if _is_meant(text)}) for part in survey.parts]
    reveal = partial(_reveal, survey.source, survey.settings)
    parts = runner.map(reveal, list(filter(None, pages)), "reading") if any(pages) else []
    return [passage for part in parts for passage in part]


def _is_meant(text: HiddenText) -> bool:
    return bool(text.letters) and not text.reason.is_leftover


def _reveal(source: Source, settings: Settings, pages: list[int]) -> list[Passage]:
    document = open_pdf(source, settings.limits).document
    found = [words for page in pages for words in reveal_hidden_text(document, page) if not words.reason.is_leftover]
    take_warnings()
    return [Passage(each.text, each.reason.is_redaction or each.reason is Concealment.WHITED_OUT) for each in found]


def _from_earlier_revisions(source: Source, settings: Settings) -> list[Passage]:
    words: list[str] = []
    with suppress(*MUPDF_ERRORS):  # the report says that the revisions could not be examined
        words = redacted_words(open_pdf(source, settings.limits))
    take_warnings()
    return [Passage(text, True) for text in words]


def _mask(parcel: Parcel[Document], passages: list[Passage]) -> MaskedDocument:
    document = parcel.open()
    secrets, redacted = secrets_of(passages, visible_text(document))
    return MaskedDocument(Parcel(mask_document(document, secrets)), secrets, redacted)
