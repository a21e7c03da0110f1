"""Compares what stands beside the text: metadata, signatures, links, comments and running heads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from inspector.comparison.flat_text import FlatText
from inspector.comparison.furniture import FOLIO, squeezed, taken_out
from inspector.comparison.reflow import Reflow, Setting
from inspector.comparison.results import Difference, Fate, Subject
from inspector.document.model import Comment
from inspector.model.forensics import Signature
from inspector.model.messages import Message
from inspector.model.phrases import listed

# All that a format other than PDF declares.
COMMON_FIELDS = "title", "author"


def compare_metadata(old: dict[str, str], new: dict[str, str], are_pdfs: bool) -> Iterator[Difference]:
    for name in old | new if are_pdfs else COMMON_FIELDS:
        if (ours := old.get(name, "")) != (theirs := new.get(name, "")):
            yield _difference(Subject.METADATA, name, _verbatim(ours), _verbatim(theirs))


def compare_signatures(old: list[Signature], new: list[Signature]) -> Iterator[Difference]:
    ours, theirs = ({signature.field: _described(signature) for signature in side} for side in (old, new))
    for field in ours | theirs:
        if ours.get(field) != theirs.get(field):
            yield _difference(Subject.SIGNATURE, field, ours.get(field), theirs.get(field))


def compare_links(old: FlatText, new: FlatText) -> Iterator[Difference]:
    """The same words that lead elsewhere. A link that only one side has is a matter of format."""
    ours, theirs = _addresses(old), _addresses(new)
    for words in filter(theirs.__contains__, ours):
        gone = [address for address in ours[words] if address not in theirs[words]]
        added = [address for address in theirs[words] if address not in ours[words]]
        for before, after in zip(gone, added, strict=False):
            pages = ours[words][before], theirs[words][after]
            yield Difference(Subject.LINK, Fate.CHANGED, words, _verbatim(before), _verbatim(after), *pages)


def compare_comments(old: list[Comment], new: list[Comment]) -> Iterator[Difference]:
    for comment in _own_comments(old, new):
        yield Difference(Subject.COMMENT, Fate.REMOVED, comment.author, old=_said(comment), old_page=comment.page)
    for comment in _own_comments(new, old):
        yield Difference(Subject.COMMENT, Fate.ADDED, comment.author, new=_said(comment), new_page=comment.page)


def _own_comments(ours: list[Comment], theirs: list[Comment]) -> Iterator[Comment]:
    """Where a comment stands and when it was saved are no part of it."""
    unmatched = Counter(map(_gist, _with_replies(theirs)))
    for comment in _with_replies(ours):
        unmatched[_gist(comment)] -= 1
        if unmatched[_gist(comment)] < 0:
            yield comment


def _with_replies(comments: list[Comment]) -> Iterator[Comment]:
    for comment in comments:
        yield comment
        yield from _with_replies(comment.replies)


def _gist(comment: Comment) -> tuple[str, ...]:
    return comment.kind, comment.author, comment.text, "" if comment.text else squeezed(comment.quoted)


def _said(comment: Comment) -> Message | None:
    return _verbatim(" ".join(filter(None, [comment.quoted and f"“{comment.quoted}”", comment.text])))


def compare_margins(reflow: Reflow) -> Iterator[Difference]:
    """Running heads and watermarks whose words the other side has nowhere. Each is listed once, at its first page."""
    for name, page in _own_heads(reflow.old, reflow.new):
        yield Difference(Subject.MARGIN, Fate.REMOVED, name, old_page=page)
    for name, page in _own_heads(reflow.new, reflow.old):
        yield Difference(Subject.MARGIN, Fate.ADDED, name, new_page=page)


def _own_heads(ours: Setting, theirs: Setting) -> list[tuple[str, int | None]]:
    # On the page whose number it happens to hold, a head has another wording. Those count as one.
    families = defaultdict(list)
    for words, head in _heads(ours).items():
        if any(map(str.isalnum, words)) and not FOLIO.fullmatch(words):
            families[re.sub(r"[\d#]+", "#", words)].append((words, head))
    others = _heads(theirs)
    unmatched = [family for family in families.values() if not any(words in others for words, _ in family)]
    text = squeezed(theirs.tokens.text).casefold() if unmatched else ""
    firsts = [min(family, key=lambda member: member[1][1] or 0) for family in unmatched]
    found = [head for words, head in firsts if words.strip("#").casefold() not in text]
    return sorted(((" ".join(name.split()), page) for name, page in found), key=lambda head: head[1] or 0)


def _heads(setting: Setting) -> dict[str, tuple[str, int | None]]:
    tokens, heads = setting.tokens, reversed(setting.heads.items())
    left = {words: (tokens.text_of(run), tokens.flat.side.page_at(tokens.span(run)[0])) for run, words in heads}
    return left | taken_out(tokens.flat)


def _addresses(flat: FlatText) -> dict[str, dict[str, int | None]]:
    """For each link's words, the addresses outside the document that they lead to, with the first page of each."""
    found: defaultdict[str, dict[str, int | None]] = defaultdict(dict)
    for (start, end), address in flat.links:
        if ":" in address:
            found[flat.side.text[start:end].strip()].setdefault(address.rstrip("/"), flat.side.page_at(start))
    return found


def _described(signature: Signature) -> Message:
    parts: list[Message | str] = [signature.name, *filter(None, [signature.time]), signature.status.message]
    if signature.later:
        later = listed([kind.message for kind in signature.later])
        parts.append(Message.of("changed-since", "changed since: {what}", what=later))
    return listed(parts)


def _verbatim(text: str) -> Message | None:
    return Message.verbatim(text) if text else None


def _difference(subject: Subject, name: str, old: Message | None, new: Message | None) -> Difference:
    return Difference(subject, Fate.CHANGED if old and new else Fate.ADDED if new else Fate.REMOVED, name, old, new)
