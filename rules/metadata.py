"""What the file says about itself, against its name."""

import re
from collections.abc import Iterator

from inspector import Facts, Finding, Message, Severity, rule
from inspector.text.titles import is_leftover, is_nobody, names_title, same_author, same_script, same_title

NOT_LATIN = re.compile(r"[^\W\0-\u024f]")


@rule("title-mismatch", Severity.WARNING)
def title_mismatch(facts: Facts) -> Iterator[Finding]:
    """The title inside the file is not the one in its name, so it may be another book, or catalogues will show
    the wrong title. Case, separators, the ID, a subtitle and a title in a second language make no difference.
    A name such as `scan-0042` claims no title, so there the finding is only for information.

    Open the file to see which is right. A leftover such as "Microsoft Word - draft7.doc" is never archived
    as the title.
    """
    title, name = facts.metadata.get("title"), facts.name
    severity = None if name.doc_id or " " in name.text or not name.title.isascii() else Severity.INFO
    # A short name in ASCII, such as `guide.zh-cn`, is not the title of a book in another script.
    is_comparable = same_script(name.title, title) and not (severity and NOT_LATIN.search(title))
    evidence = {"metadata": title, "file_name": name.title}
    if title and is_leftover(title):
        yield Finding.of(
            Message.of("title-leftover", "the title is a leftover: “{title}”", title=title),
            evidence=evidence,
            severity=severity,
        )
    elif title and name.title and is_comparable and not names_title(name, title):
        message = Message.of(
            "title-mismatch", "the title is “{title}”, but the name says “{name}”", title=title, name=name.title
        )
        yield Finding.of(message, [], evidence, severity=severity)


@rule("author-mismatch", Severity.WARNING)
def author_mismatch(facts: Facts) -> Iterator[Finding]:
    """The file's name gives an author, as in `Title - Author` or `书名（某某 著）`, and the file names another.

    Open the file to see which is right.
    """
    author, name = facts.metadata.get("author"), facts.name
    if not (author and name.author and same_script(author, name.author)) or same_author(author, name.author):
        return
    is_reversed = same_author(author, name.title)
    is_subtitle = same_title(name.author, facts.metadata.get("title"))
    if not is_reversed and not is_subtitle:
        message = Message.of(
            "author-mismatch", "the author is “{author}”, but the name says “{name}”", author=author, name=name.author
        )
        yield Finding.of(message, evidence={"metadata": author, "file_name": name.author})


@rule("metadata-conflict", Severity.WARNING)
def metadata_conflict(facts: Facts) -> Iterator[Finding]:
    """A PDF holds its metadata twice, in the Info dictionary and in XMP, and here the title or the author differs
    between them. A program changed one and not the other, so readers disagree.

    Decide which is right. The older one may tell where the file came from.
    """
    for key, is_same in ("title", same_title), ("author", same_author):
        info, xmp = facts.metadata.info.get(key), facts.metadata.xmp.get(key)
        if info and xmp and info != xmp and not is_same(info, xmp):
            message = Message.of(
                "metadata-conflict", "the {key} is “{info}” in Info, but “{xmp}” in XMP", key=key, info=info, xmp=xmp
            )
            yield Finding.of(message, evidence={"info": info, "xmp": xmp})


@rule("metadata-missing", Severity.INFO)
def metadata_missing(facts: Facts) -> Iterator[Finding]:
    """The file declares no title, so its name is all that identifies it.

    Give the file a name that holds its title and author; the archive takes them from there.
    """
    if facts.pages and not facts.metadata.get("title"):
        author = facts.metadata.get("author")
        if author and not is_nobody(author):
            yield Finding.of(Message.of("no-title", "no title in Info or XMP"), evidence={"missing": ["title"]})
        else:
            message = Message.of("no-title-or-author", "no title or author in Info or XMP")
            yield Finding.of(message, evidence={"missing": ["title", "author"]})
