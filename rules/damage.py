"""Content that is lost or cannot be decoded."""

from collections.abc import Iterator

from inspector import Condition, Facts, Finding, Message, Severity, Verdict, rule
from inspector.model.damage import Damage, DamagedPart
from inspector.model.phrases import listed

MOST_NAMED = 2
MOST_IN_EVIDENCE = 50


@rule("stream-damaged", Severity.ERROR, condition=Condition.DAMAGED)
def stream_damaged(facts: Facts) -> Iterator[Finding]:
    """A page's content, a font, an image or an attachment is missing, cut short, fails its checksum or cannot be
    decoded, as after a bad disk or transfer. A page that may have lost words has a note in the extracted text.

    Get a fresh copy. Until then, compare the text with those pages.
    """
    for part in DamagedPart:
        if damage := [each for each in facts.damage if each.part is part]:
            faults = list(map(_fault, damage))
            message = Message.of(
                "stream-damaged", "{part} is damaged: {faults}", part=part.message, faults=listed(faults, MOST_NAMED)
            )
            evidence = {
                "faults": list(map(str, faults[:MOST_IN_EVIDENCE])),
                "objects": [each.object for each in damage[:MOST_IN_EVIDENCE]],
            }
            yield Finding.of(message, sorted({page for each in damage for page in each.pages}), evidence)
    if facts.deep and not facts.damage and (warnings := facts.deep.stream_faults):
        yield Finding.of(listed(warnings, 1), facts.deep.stream_pages, {"faults": warnings[:MOST_IN_EVIDENCE]})


@rule("file-damaged", Severity.ERROR, condition=Condition.DAMAGED)
def file_damaged(facts: Facts) -> Iterator[Finding]:
    """No page can be recovered from the file. The evidence gives what each reader said, and how the file begins.

    Get a fresh copy. `inspector forensics FILE` still shows what is left.
    """
    if facts.diagnosis.verdict is Verdict.CORRUPT and not facts.pages:
        evidence = {"content": facts.format, "first_bytes": facts.structure.first_bytes}
        evidence |= facts.structure.opening_errors
        yield Finding.of(facts.diagnosis.message or Message.verbatim(facts.diagnosis.reason), [], evidence)


def _fault(damage: Damage) -> Message:
    if damage.name:
        return Message.of(
            "named-object-fault",
            "object {object} ({name}) {fault}",
            object=damage.object,
            name=damage.name,
            fault=damage.fault,
        )
    return Message.of("object-fault", "object {object} {fault}", object=damage.object, fault=damage.fault)
