"""The file around the pages."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from inspector import Facts, Finding, Severity, rule
from inspector.formats.registry import FORMATS

# Scanned pages of one book differ by a few percent; A4 and Letter, by 6.
SIZE_TOLERANCE = 0.05
SUFFIXES = {name: {*format.suffixes, *format.related_suffixes} for name, format in FORMATS.items() if format.is_binary}


@rule("xref-damaged", Severity.WARNING)
def xref_damaged(facts: Facts) -> Iterator[Finding]:
    """The cross-reference table, which says where each object lies, is wrong. Most readers repair this as they
    open the file, as we did; stricter ones refuse it, and objects may have been lost.

    Look through the pages, and get a fresh copy if you can.
    """
    if faults := facts.structure.xref_faults:
        yield Finding("; ".join(faults), evidence={"faults": faults})


@rule("file-truncated", Severity.ERROR)
def file_truncated(facts: Facts) -> Iterator[Finding]:
    """The file stops before its end mark, as after a broken download. Pages, fonts or the latest changes may
    be missing.

    Download or copy it again.
    """
    if facts.structure.is_truncated:
        yield Finding("the file ends without its %%EOF mark", evidence={"pages_recovered": len(facts.pages)})


@rule("data-outside-pdf", Severity.WARNING)
def data_outside_pdf(facts: Facts) -> Iterator[Finding]:
    """There are bytes before the PDF's header or after its end mark. They are usually left by a web server or
    a mail program, but they can hold another file that no PDF reader shows.

    If the source is not trusted, look at those bytes in a hex viewer.
    """
    before, after = facts.structure.bytes_before, facts.structure.bytes_after
    places = [(before, "before the header"), (after, "after the end mark")]
    if before or after:
        message = " and ".join(f"{count:,} byte{'s' * (count > 1)} {place}" for count, place in places if count)
        yield Finding(message, evidence={"bytes_before": before, "bytes_after": after})


@rule("encrypted", Severity.INFO)
def encrypted(facts: Facts) -> Iterator[Finding]:
    """The file is encrypted. With only an owner password it opens for anyone, and asks readers to forbid some
    actions. With a user password or a certificate, it is lost when they are.

    For the long term, keep a copy that is not encrypted, if you have the right to.
    """
    structure = facts.structure
    evidence = {"cipher": structure.encryption, "forbidden": structure.forbidden}
    if structure.needs_password and not facts.pages:
        advice = "Give the password: p in the app, or --password, --password-file or --ask-password."
        is_asking = "certificate" not in facts.diagnosis.reason
        yield Finding(facts.diagnosis.reason, [], {"opened": False}, severity=Severity.ERROR, advice=advice * is_asking)
    elif structure.needs_password:
        yield Finding(f"{structure.encryption}; it opens only with a password", [], evidence, severity=Severity.WARNING)
    elif structure.encryption:
        forbidden = f", and forbids {', '.join(structure.forbidden)}" if structure.forbidden else ""
        yield Finding(f"{structure.encryption}; it opens without a password{forbidden}", evidence=evidence)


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
            message = f"{len(odd)} of {len(facts.pages)} pages are not the usual {usual[0]} × {usual[1]} pt"
            others = [list(size) for size in sorted(set(odd.values()))]
            yield Finding(message, list(odd), {"usual": list(usual), "others": others})


@rule("suffix-mismatch", Severity.WARNING)
def suffix_mismatch(facts: Facts) -> Iterator[Finding]:
    """The file's content is not what its name says, such as a web page saved as `.pdf` by a failed download.
    We go by the content, but other programs go by the name.

    Rename the file, or fetch it again.
    """
    suffix = PurePath(facts.name.text).suffix.lower()
    claims_another = any(suffix in suffixes for format, suffixes in SUFFIXES.items() if format != facts.format)
    if facts.format != "empty" and (claims_another or suffix not in SUFFIXES.get(facts.format, {suffix})):
        name = f"ends in {suffix}" if suffix else "has no suffix"
        message = f"the name {name}, but the content is {facts.format}"
        yield Finding(message, evidence={"suffix": suffix, "content": facts.format})


@rule("stream-damaged", Severity.ERROR)
def stream_damaged(facts: Facts) -> Iterator[Finding]:
    """A stream, which holds a page's content, a font or an image, cannot be decoded to its end, so what it
    holds is partly lost. Only `--deep` decodes every stream.

    Get a fresh copy, or compare the text with the pages.
    """
    if facts.deep and (faults := facts.deep.stream_faults):
        more = f" (and {len(faults) - 1} more)" if faults[1:] else ""
        yield Finding(faults[0] + more, facts.deep.stream_pages, {"faults": faults[:50]})
