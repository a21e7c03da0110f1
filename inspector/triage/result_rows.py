"""A report as one row of a triage, and its facts in a form to store."""

import os
import platform
import zlib
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from inspector.model.condition import Condition
from inspector.model.diagnosis import PageKind, Verdict
from inspector.model.facts import Facts
from inspector.model.page import Route
from inspector.model.report import Finding, Severity, condition_of
from inspector.model.source import Source
from inspector.model.version_1 import load_stored
from inspector.triage.records import Result


def result_of(source: Source, file_id: str, size: int, facts: Facts, findings: list[Finding]) -> Result:
    diagnosis = facts.diagnosis
    return Result(
        source.name,
        file_id,
        size,
        len(facts.pages) or None,
        diagnosis.verdict,
        diagnosis.reason,
        diagnosis.level,
        _pages_for_ocr(facts),
        diagnosis.l1_avg_chars,
        diagnosis.l2_img_ratio,
        diagnosis.l3_conf,
        list(dict.fromkeys(finding.rule for finding in findings)),
        *_time_and_worker(),
        producer="" if facts.structure.needs_password else facts.metadata.get("producer"),
        language=diagnosis.language,
        ocr_mode=_ocr_mode(facts),
        condition=condition_of(findings, diagnosis.verdict),
    )


def failed_result(source: Source, reason: str) -> Result:
    processed_at, worker_id = _time_and_worker()
    return Result(source.name, None, None, None, Verdict.FAILED, reason, processed_at=processed_at, worker_id=worker_id)


def pack_facts(facts: Facts) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(facts), 1)


def unpack_facts(packed: bytes) -> Facts:
    return load_stored(msgspec.msgpack.decode(zlib.decompress(packed)), Facts)


def pack_findings(findings: list[Finding], facts: Facts) -> bytes | None:
    """Without their evidence. Those that may quote protected or redacted words keep only their rule."""
    if facts.structure.needs_password:
        findings = list(map(_unworded, findings))
    elif facts.forensics.failed_redactions or facts.forensics.redacted_later:
        findings = [each if each.condition is Condition.CONCEALING else _unworded(each) for each in findings]
    brief = [replace(each, evidence={}, advice=each.advice * (each.severity is not Severity.INFO)) for each in findings]
    return zlib.compress(msgspec.msgpack.encode(brief), 1) if brief else None


def unpack_findings(packed: bytes) -> list[Finding]:
    return load_stored(msgspec.msgpack.decode(zlib.decompress(packed)), list[Finding])


def _unworded(finding: Finding) -> Finding:
    return Finding("", rule=finding.rule, severity=finding.severity, condition=finding.condition)


def _time_and_worker() -> tuple[str, str]:
    return datetime.now(UTC).isoformat(timespec="seconds"), f"{platform.node()}:{os.getpid()}"


def _pages_for_ocr(facts: Facts) -> list[int]:
    """For a tool without font repair, garbled pages need OCR too."""
    if facts.diagnosis.verdict is not Verdict.GARBLED:
        return facts.diagnosis.ocr_pages
    garbled = {page.number for page in facts.pages if page.route is Route.REPAIR}
    return sorted(garbled.union(facts.diagnosis.ocr_pages)) or [page.number for page in facts.pages]


def _ocr_mode(facts: Facts) -> str:
    """OCRmyPDF's --skip-text passes over a scan with one stamped line, and --redo-ocr keeps visible text as it is."""
    if facts.diagnosis.verdict is Verdict.GARBLED:
        return "force-ocr"
    pages = [facts.pages[number - 1] for number in facts.diagnosis.ocr_pages]
    if any(page.kind is PageKind.OUTLINED for page in pages):
        return "force-ocr"
    if any(page.visible_characters or page.invisible_characters for page in pages):
        return "redo-ocr"
    return "skip-text" if pages else ""
