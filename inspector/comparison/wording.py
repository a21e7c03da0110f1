"""The words that every view of a comparison uses."""

from inspector.comparison.results import Comparison, Difference, Subject, WordChange
from inspector.translation import tr, worded


def place_of(found: WordChange | Difference) -> str:
    """The page on each side. Empty where neither has one."""
    old, new = found.old_page, found.new_page
    if old and new:
        return tr("p. {page}", page=old) if old == new else tr("p. {old} → p. {new}", old=old, new=new)
    if old:
        return tr("old p. {page}", page=old)
    return tr("new p. {page}", page=new) if new else ""


def by_subject(comparison: Comparison) -> dict[Subject, list[Difference]]:
    groups = {subject: [each for each in comparison.differences if each.subject is subject] for subject in Subject}
    return {subject: found for subject, found in groups.items() if found}


def heading_of(subject: Subject) -> str:
    return worded(subject.message).capitalize()


def values_of(difference: Difference) -> tuple[str, str]:
    return worded(difference.old) if difference.old else "", worded(difference.new) if difference.new else ""


def closing_lines(comparison: Comparison) -> list[str]:
    lines = [worded(comparison.summary)]
    if comparison.differences:
        lines.append(tr("differences beside the words: {count:,}", count=len(comparison.differences)))
    if comparison.ignored:
        lines.append(
            tr(
                "differences of typesetting, such as hyphens and quotes: {count:,} (--exact lists them)",
                count=comparison.ignored,
            )
        )
    return lines
