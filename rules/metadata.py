"""What the file says about itself, against its name."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from inspector import Facts, Finding, Message, Severity, rule
from inspector.text.titles import is_leftover, is_nobody, names_title, same_author, same_script, same_title

WRITTEN_AS_WORDS = re.compile(r"[^\W\d_]{3} +(?:\w{1,3} +)?[^\W\d_]{3}|[\u3040-\u9fff\uac00-\ud7af]{4}")
# The stem of a word that is longer than "the" and "and", or any two neighbouring Chinese characters.
TERM = re.compile(r"\b([^\W\d_\u3040-\u9fff]{4})|(?=([\u3040-\u9fff]{2}))")


@rule("title-mismatch", Severity.WARNING)
def title_mismatch(facts: Facts) -> Iterator[Finding]:
    """The file's name gives a title, and the title inside the file has nothing in common with it, so it may be another
    book. Only a name with an ID, or one written as words, gives a title: `scan-0042` and `report_final` do not. A
    leftover such as "Microsoft Word - draft7.doc" counts only against an ID and a title.

    Open the file to see which is right. A leftover is never archived as the title.
    """
    title, name = facts.metadata.get("title"), facts.name
    evidence = {"metadata": title, "file_name": name.title}
    if not (title and name.title) or not (name.doc_id or WRITTEN_AS_WORDS.search(PurePath(name.text).stem)):
        return
    if is_leftover(title):
        if name.doc_id:
            yield Finding.of(_leftover(title), evidence=evidence)
    elif (
        _terms(title)
        and same_script(name.title, title)
        and not names_title(name, title)
        and not _terms(name.title) & _terms(title)
    ):
        template = "the title is “{title}”, but the name says “{name}”"
        yield Finding.of(Message.of("title-mismatch", template, title=title, name=name.title), [], evidence)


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
            field = Message.of("metadata-field", "title" if key == "title" else "author")
            message = Message.of(
                "metadata-conflict", "the {key} is “{info}” in Info, but “{xmp}” in XMP", key=field, info=info, xmp=xmp
            )
            yield Finding.of(message, evidence={"info": info, "xmp": xmp})


@rule("metadata-missing", Severity.INFO)
def metadata_missing(facts: Facts) -> Iterator[Finding]:
    """The file declares no title, or only a leftover such as "untitled", so
     its name is all that identifies it.

    Give the file a name that holds its title and author; the archive takes them from there.
    """
    if (title := facts.metadata.get("title")) and is_leftover(title) and not (facts.name.doc_id and facts.name.title):
        yield Finding.of(_leftover(title), evidence={"missing": ["title"]})
    elif facts.format == "pdf" and facts.pages and not title:
        author = facts.metadata.get("author")
        if author and not is_nobody(author):
            yield Finding.of(Message.of("no-title", "no title in Info or XMP"), evidence={"missing": ["title"]})
        else:
            message = Message.of("no-title-or-author", "no title or author in Info or XMP")
            yield Finding.of(message, evidence={"missing": ["title", "author"]})


def _leftover(title: str) -> Message:
    return Message.of("title-leftover", "the title is a leftover: “{title}”", title=title)


def _terms(title: str) -> set[str]:
    return {stem or pair for stem, pair in TERM.findall(title.casefold().replace("_", " "))}
