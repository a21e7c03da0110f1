"""The job that `triage` runs on each file: `check`, cut down to what the store keeps."""

from collections.abc import Collection

from inspector.model.diagnosis import Verdict
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.check import check_and_sketch
from inspector.pipeline.runner import InlineRunner, Runner
from inspector.pipeline.survey import identify_source
from inspector.pipeline.verdict_step import name_language
from inspector.triage.records import Checked
from inspector.triage.result_rows import pack_facts, pack_findings, result_of


def triage_document(source: Source, _: Runner, settings: Settings, deep: bool, known: Collection[str]) -> Checked:
    """Stays in one worker however long the book, so that the file is fetched once."""
    identity = identify_source(source, settings)
    if identity.sha256 in known:
        return Checked(identity.sha256, identity.size, None)
    report, sketch = check_and_sketch(source, InlineRunner(), settings, deep)
    facts = report.facts
    assert facts is not None
    if facts.pages and report.verdict is not Verdict.SKIP:
        facts.diagnosis.language = name_language(source, settings, facts.diagnosis)
    result = result_of(source, identity.sha256, identity.size, facts, report.findings)
    # Another format's verdict depends on its name, and a protected file's facts are as private as its text.
    is_kept = facts.format == "pdf" and not facts.structure.needs_password
    packed = pack_facts(facts) if is_kept else None
    findings = pack_findings(report.findings, facts)
    return Checked(identity.sha256, identity.size, result, packed, findings, sketch if is_kept else None)
