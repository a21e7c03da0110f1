"""The slower checks of `--deep`: every stream, exiftool's view, and a second extractor."""

from msgspec.structs import replace

from inspector.diagnosis.extractor_agreement import agreement
from inspector.model.diagnosis import Diagnosis, Verdict
from inspector.model.facts import DeepFacts
from inspector.model.messages import Message
from inspector.model.page import Route
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pdf.pages import read_page
from inspector.pipeline.runner import Runner
from inspector.pipeline.survey import Survey

# pdfminer.six takes 30 to 50 ms a page, so it sees an even sample.
SAMPLED_PAGES = 12


def look_deeper(survey: Survey, runner: Runner) -> DeepFacts:
    least = survey.settings.thresholds.no_characters
    readable = [
        page.number
        for page in survey.diagnosis.pages
        if page.route is Route.TEXT and page.visible_characters + page.invisible_characters >= least
    ]
    sample = readable[:: -(-len(readable) // SAMPLED_PAGES) or 1]
    return runner.run(_deep_facts, survey.source, survey.settings, sample)


def with_second_opinion(diagnosis: Diagnosis, deep: DeepFacts) -> Diagnosis:
    """A file is SKIP only if both extractors read it alike."""
    if diagnosis.verdict is not Verdict.SKIP or not deep.disputed_pages:
        return diagnosis
    reason = Message.of("second-opinion-differs", "a second extractor does not read the text alike")
    return replace(diagnosis, verdict=Verdict.GARBLED, reason=str(reason), message=reason, level=3)


def _deep_facts(source: Source, settings: Settings, sample: list[int]) -> DeepFacts:
    from inspector.pdf.damage.qpdf_check import damaged_streams, pages_at_fault
    from inspector.pdf.exiftool import read_tags
    from inspector.pdf.pdfminer_reader import read_with_pdfminer

    pdf = open_pdf(source, settings.limits)
    theirs = read_with_pdfminer(pdf, sample)
    shares = {page.number: agreement(read_page(pdf.document, page.number), page) for page in theirs}
    faults = damaged_streams(pdf)
    return DeepFacts(read_tags(pdf.content), faults, pages_at_fault(pdf, faults), shares)
