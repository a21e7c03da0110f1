"""Lists and counts as Messages."""

from collections.abc import Sequence

from inspector.model.messages import Message

# Keeps the nesting of a list's Message shallow.
MOST_LISTED = 12


def listed(items: Sequence[Message | str], most: int = MOST_LISTED) -> Message:
    """The first `most` items between commas, and how many more there are."""
    first, *others = [Message.verbatim(item) if isinstance(item, str) else item for item in items[:most] or [""]]
    for item in others:
        first = Message.of("list", "{first}, {next}", first=first, next=item)
    if len(items) > most:
        return Message.of("list-and-more", "{first} and {count:,} more", first=first, count=len(items) - most)
    return first


def joined(clauses: Sequence[Message]) -> Message:
    """The clauses between semicolons."""
    return clauses[0] if len(clauses) == 1 else Message.of("clauses", "{clauses}", clauses=list(clauses))
