"""Revisions, signatures and dates."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from inspector import Facts, Finding, Message, Severity, rule
from inspector.model.condition import Condition
from inspector.model.forensics import Certification, ChangeKind, Signature, SignatureStatus
from inspector.model.phrases import listed

# Programs often write local time as UTC, or leave the zone out.
ZONE_SLACK = timedelta(hours=26)
UNSIGNED_CHANGES = {ChangeKind.PAGE, ChangeKind.COMMENT, ChangeKind.OTHER}


@rule("revised", Severity.INFO)
def revised(facts: Facts) -> Iterator[Finding]:
    """Changes were saved onto the end of the file, so its earlier versions are still inside, with whatever was
    later deleted. Signing and commenting save in this way. A file arranged for fast web view is not revised.

    `inspector forensics FILE` shows what changed, and saves any revision.
    """
    if revisions := facts.forensics.revisions:
        message = Message.of("revised", "the file holds {count:,} revisions", count=len(revisions))
        yield Finding.of(message, evidence={"sizes": [r.size for r in revisions]})


@rule("signed", Severity.INFO)
def signed(facts: Facts) -> Iterator[Finding]:
    """The file has a digital signature. It is intact when the signed bytes are unchanged. Its signer is verified
    only against the certificates that you supply, and revocation is never looked up.

    To verify the signer, name a certificate that you trust in `forensics.trust_roots`.
    """
    for signature in facts.forensics.signatures:
        if signature.status is SignatureStatus.UNCHECKED:
            message = Message.of(
                "signature-unchecked",
                "{signature} was not checked: {problem}",
                signature=_named(signature),
                problem=signature.problem or "",
            )
            advice = Message.of("check-in-its-program", "Check it in the program that made it.")
            yield Finding.of(message, [], signature.evidence, severity=Severity.WARNING, advice=advice)
        elif signature.status is not SignatureStatus.BROKEN:
            message = Message.of(
                "signed",
                "{signature} covers revision {revision}: {status}",
                signature=_named(signature),
                revision=signature.revision or 1,
                status=signature.status.message,
            )
            yield Finding.of(message, evidence=signature.evidence)


@rule("signature-broken", Severity.ERROR, condition=Condition.ALTERED)
def signature_broken(facts: Facts) -> Iterator[Finding]:
    """A signature does not match the bytes that it claims to cover, so it says nothing about this file. Saving a
    signed file afresh, or taking pages out of one, has this effect too. An unknown signer is not a broken signature,
    and nor is one that cannot be parsed.

    Ask the signer for the file as it was signed.
    """
    for signature in facts.forensics.signatures:
        if signature.status is SignatureStatus.BROKEN:
            message = Message.of(
                "signature-broken",
                "{signature} is broken: {problem}",
                signature=_named(signature),
                problem=signature.problem or "",
            )
            yield Finding.of(message, evidence=signature.evidence)


@rule("changed-after-signing", Severity.WARNING, condition=Condition.ALTERED)
def changed_after_signing(facts: Facts) -> Iterator[Finding]:
    """The file was changed after a signature, which covers only the earlier revision. A changed page is an error, and
    so is anything that a certifying signer ruled out. Otherwise form filling, further signatures, validation data
    and metadata raise nothing, and nor do comments that the signer allowed.

    `inspector forensics FILE` shows each change, and saves the revision that was signed.
    """
    signatures = facts.forensics.signatures
    allowed = {ChangeKind.COMMENT} if any(each.allows is Certification.COMMENTS for each in signatures) else set()
    for signature in signatures:
        if signature.forbids_later or (UNSIGNED_CHANGES - allowed).intersection(signature.later):
            message = Message.of(
                "changed-after-signing",
                "changed after {signature}, which covers revision {revision}: {kinds}",
                signature=_named(signature),
                revision=signature.revision or 1,
                kinds=listed([kind.message for kind in signature.later]),
            )
            if signature.forbids_later:
                message = Message.of("ruled-out", "{change} (the signer ruled this out)", change=message)
            severity = Severity.ERROR if signature.forbids_later or ChangeKind.PAGE in signature.later else None
            yield Finding.of(message, signature.later_pages, signature.evidence, severity=severity)


@rule("redaction-in-history", Severity.ERROR, condition=Condition.CONCEALING)
def redaction_in_history(facts: Facts) -> Iterator[Finding]:
    """Words were redacted, but the change was saved onto the end of the file, so an earlier revision still holds
    them, and anyone can get it out.

    Do not share this file. `inspector repair --sanitise` writes a copy without the earlier revisions.
    """
    if places := facts.forensics.redacted_later:
        revisions = sorted({place.revision for place in places})
        message = Message.of(
            "redaction-in-history", "redacted words are still in revision {number}", number=revisions[0]
        )
        yield Finding.of(message, sorted({place.page for place in places}), {"revisions": revisions})


@rule("dates-inconsistent", Severity.INFO)
def dates_inconsistent(facts: Facts) -> Iterator[Finding]:
    """The file's dates contradict each other by more than a time zone explains. A wrong clock, a template or an
    edit can each be the cause.

    Do not rely on these dates without another source.
    """
    return map(Finding.of, _contradictions(facts))


def _contradictions(facts: Facts) -> Iterator[Message]:
    metadata, forensics = facts.metadata, facts.forensics
    for place, values in ("Info", metadata.info), ("XMP", metadata.xmp):
        if _is_before(modified := values.get("modified", ""), created := values.get("created", "")):
            yield Message.of(
                "modified-before-created",
                "{place} says it was modified on {modified}, before it was created on {created}",
                place=place,
                modified=modified,
                created=created,
            )
    for key, event in (
        ("created", Message.of("was-created", "created")),
        ("modified", Message.of("was-modified", "modified")),
    ):
        info, xmp = metadata.info.get(key, ""), metadata.xmp.get(key, "")
        if _is_before(info, xmp) or _is_before(xmp, info):
            yield Message.of(
                "dates-differ", "it was {event} on {info} by Info, but on {xmp} by XMP", event=event, info=info, xmp=xmp
            )
    for earlier, later in pairwise(revision for revision in forensics.revisions if revision.date):
        if _is_before(later.date, earlier.date):
            yield Message.of(
                "revision-backdated",
                "revision {number} is dated {date}, and the one before it {earlier}",
                number=later.number,
                date=later.date,
                earlier=earlier.date,
            )
    for signature in forensics.signatures:
        if _is_before(signature.time, created := metadata.get("created")):
            yield Message.of(
                "signed-before-created",
                "{signature} is older than the file, created on {created}",
                signature=_named(signature),
                created=created,
            )


def _is_before(first: str, second: str) -> bool:
    with suppress(ValueError):
        one, other = (date.replace(tzinfo=date.tzinfo or UTC) for date in map(datetime.fromisoformat, (first, second)))
        return other - one > ZONE_SLACK
    return False


def _named(signature: Signature) -> Message:
    if signature.time:
        return Message.of("the-signature-at", "the {name} ({time})", name=signature.name, time=signature.time)
    return Message.of("the-signature", "the {name}", name=signature.name)
