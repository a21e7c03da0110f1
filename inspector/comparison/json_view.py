"""A comparison as JSON."""

from inspector.comparison.results import Comparison, Difference, Subject
from inspector.formats.writers.json_lines import json_line

CHANGE_FIELDS = "old", "new", "old_page", "new_page"


def comparison_json(comparison: Comparison) -> bytes:
    """One line, the same in every language."""
    fields: dict[str, object] = {
        "changes": [{name: getattr(change, name) for name in CHANGE_FIELDS} for change in comparison.changes]
    }
    for subject in Subject:
        fields[subject.value] = [_fields_of(each) for each in comparison.differences if each.subject is subject]
    fields["warnings"] = list(map(str, comparison.warnings))
    return json_line(fields | {"complete": comparison.is_complete}) + b"\n"


def _fields_of(difference: Difference) -> dict[str, object]:
    return {
        "change": difference.fate,
        "name": difference.name,
        "old": difference.old and str(difference.old),
        "new": difference.new and str(difference.new),
        "old_page": difference.old_page,
        "new_page": difference.new_page,
    }
