"""The file around the pages."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from inspector import Facts, Finding, Message, Severity, rule
from inspector.formats.registry import FORMATS
from inspector.model.condition import Condition
from inspector.model.facts import Permission
from inspector.model.phrases import joined, listed

VERSIONS = {"1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6", "1.7", "2.0"}
# Scanned pages of one book differ by a few percent; A4 and Letter, by 6.
SIZE_TOLERANCE = 0.05
SUFFIXES = {name: {*format.suffixes, *format.related_suffixes} for name, format in FORMATS.items() if format.is_binary}


@rule("xref-damaged", Severity.WARNING, condition=Condition.AT_RISK)
def xref_damaged(facts: Facts) -> Iterator[Finding]:
    """The cross-reference table, which says where each object lies, is wrong. Most readers repair this as they
    open the file, as we did; stricter ones refuse it, and objects may have been lost.

    Look through the pages, and get a fresh copy if you can.
    """
    if faults := facts.structure.xref_faults:
        yield Finding.of(joined(faults), evidence={"faults": list(map(str, faults))})


@rule("structure-invalid", Severity.WARNING, condition=Condition.AT_RISK)
def structure_invalid(facts: Facts) -> Iterator[Finding]:
    """The file breaks a rule of the PDF format, such as that a stream states its true length. Nothing is lost, since
    today's readers pass over it, but a stricter one may refuse the file.

    Keep it, and beside it a copy from `inspector repair`.
    """
    if faults := facts.structure.faults:
        yield Finding.of(joined(faults), evidence={"faults": list(map(str, faults))})


@rule("version-impossible", Severity.WARNING, condition=Condition.AT_RISK)
def version_impossible(facts: Facts) -> Iterator[Finding]:
    """The file states no version of PDF, or one that does not exist. Programs that identify formats will not know it,
    and some readers refuse it.

    Keep it, and beside it a copy from `inspector repair`.
    """
    if facts.format == "pdf" and facts.pages and (version := facts.structure.version) not in VERSIONS:
        message = Message.of("version-impossible", "there is no PDF {version}", version=version)
        yield Finding.of(
            message if version else Message.of("no-version", "it states no version"), [], {"version": version}
        )


@rule("screen-readers-barred", Severity.WARNING, condition=Condition.AT_RISK)
def screen_readers_barred(facts: Facts) -> Iterator[Finding]:
    """The file's permissions forbid taking its text out even for accessibility, so a reader that obeys them will not
    speak it.

    Ask its owner for a copy without that restriction.
    """
    if Permission.SCREEN_READERS in facts.structure.forbidden:
        yield Finding.of(Message.of("screen-readers-barred", "its permissions bar screen readers"))


@rule("file-truncated", Severity.ERROR, condition=Condition.DAMAGED)
def file_truncated(facts: Facts) -> Iterator[Finding]:
    """The file stops before its end mark, as after a broken download. Pages, fonts or the latest changes may
    be missing.

    Download or copy it again.
    """
    if facts.structure.is_truncated:
        message = Message.of("file-truncated", "the file ends without its %%EOF mark")
        yield Finding.of(message, evidence={"pages_recovered": len(facts.pages)})


@rule("data-outside-pdf", Severity.WARNING, condition=Condition.AT_RISK)
def data_outside_pdf(facts: Facts) -> Iterator[Finding]:
    """There are bytes before the PDF's header or after its end mark. They are usually left by a web server or
    a mail program, but they can hold another file that no PDF reader shows.

    If the source is not trusted, look at those bytes in a hex viewer.
    """
    before, after = facts.structure.bytes_before, facts.structure.bytes_after
    places = [Message.of("bytes-before", "bytes before the header: {count:,}", count=before)] * bool(before)
    places += [Message.of("bytes-after", "bytes after the end mark: {count:,}", count=after)] * bool(after)
    if places:
        yield Finding.of(joined(places), evidence={"bytes_before": before, "bytes_after": after})


@rule("encrypted", Severity.INFO)
def encrypted(facts: Facts) -> Iterator[Finding]:
    """The file is encrypted. With only an owner password it opens for anyone, and asks readers to forbid some
    actions. With a user password or a certificate, it is lost when they are.

    For the long term, keep a copy that is not encrypted, if you have the right to.
    """
    structure = facts.structure
    evidence = {"cipher": structure.encryption, "forbidden": structure.forbidden}
    if structure.needs_password and not facts.pages:
        advice = Message.of(
            "give-password", "Give the password: p in the app, or --password, --password-file or --ask-password."
        )
        message = facts.diagnosis.message or Message.verbatim(facts.diagnosis.reason)
        is_asking = message.code in ("needs-password", "wrong-password", "verbatim")
        yield Finding.of(message, [], {"opened": False}, severity=Severity.ERROR, advice=advice if is_asking else None)
    elif structure.needs_password:
        message = Message.of(
            "opens-with-password", "{cipher}; it opens only with a password", cipher=structure.encryption
        )
        yield Finding.of(message, [], evidence, severity=Severity.WARNING, condition=Condition.AT_RISK)
    elif structure.encryption:
        message = Message.of(
            "opens-without-password", "{cipher}; it opens without a password", cipher=structure.encryption
        )
        if forbidden := [each.message for each in structure.forbidden]:
            message = Message.of(
                "and-forbids", "{opening}, and forbids {what}", opening=message, what=listed(forbidden)
            )
        yield Finding.of(message, evidence=evidence)


@rule("page-size-mixed", Severity.INFO)
def page_size_mixed(facts: Facts) -> Iterator[Finding]:
    """Some pages differ in size from the rest, which can mean that they were added from another document.
    A page that is only turned sideways does not count, nor does the cover of a longer book.

    Check that those pages belong.
    """
    pages = facts.pages[1:-1] if len(facts.pages) > 20 else facts.pages
    sizes = {page.number: tuple(sorted((round(page.width), round(page.height)))) for page in pages if not page.problem}
    for usual, _ in Counter(sizes.values()).most_common(1):
        odd = {
            number: size
            for number, size in sizes.items()
            if any(abs(side - wanted) > SIZE_TOLERANCE * wanted for side, wanted in zip(size, usual, strict=True))
        }
        if odd:
            message = Message.of(
                "page-size-mixed",
                "{count} of {pages} pages are not the usual {width} × {height} pt",
                count=len(odd),
                pages=len(facts.pages),
                width=usual[0],
                height=usual[1],
            )
            others = [list(size) for size in sorted(set(odd.values()))]
            yield Finding.of(message, list(odd), {"usual": list(usual), "others": others})


@rule("suffix-mismatch", Severity.WARNING)
def suffix_mismatch(facts: Facts) -> Iterator[Finding]:
    """The file's content is not what its name says, such as a web page saved as `.pdf` by a failed download.
    We go by the content, but other programs go by the name.

    Rename the file, or fetch it again.
    """
    suffix = PurePath(facts.name.text).suffix.lower()
    claims_another = any(suffix in suffixes for format, suffixes in SUFFIXES.items() if format != facts.format)
    if facts.format != "empty" and (claims_another or suffix not in SUFFIXES.get(facts.format, {suffix})):
        name = (
            Message.of("ends-in", "ends in {suffix}", suffix=suffix)
            if suffix
            else Message.of("no-suffix", "has no suffix")
        )
        message = Message.of(
            "suffix-mismatch", "the name {name}, but the content is {format}", name=name, format=facts.format
        )
        yield Finding.of(message, evidence={"suffix": suffix, "content": facts.format})
