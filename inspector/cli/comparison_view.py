"""A comparison for people to read."""

from rich.text import Text

from inspector.cli.report_view import console
from inspector.comparison.results import Comparison, Difference, Side, Span, WordChange
from inspector.comparison.wording import by_subject, closing_lines, heading_of, place_of, values_of
from inspector.formats.writers.terminal import printable
from inspector.translation import tr, worded

# In characters. The middle of a longer passage is left to the JSON and the HTML page.
LONGEST_SHOWN = 600
# The brackets are wdiff's, and show a change where there is no colour.
OLD, NEW, MOVED = ("-", "[-", "-]", "red"), ("+", "{+", "+}", "green"), (">", "[", "]", "cyan")


def show_comparison(comparison: Comparison) -> None:
    old, new = comparison.old, comparison.new
    lines = [
        Text(f"--- {printable(worded(old.title))}", "bold red"),
        Text(f"+++ {printable(worded(new.title))}", "bold green"),
    ]
    for change in comparison.changes:
        lines += [Text(), *_change(comparison, change)]
    for subject, found in by_subject(comparison).items():
        lines += [Text(), Text(heading_of(subject), "bold"), *map(_difference, found)]
    summary, *notes = closing_lines(comparison)
    lines += [Text(), Text(summary, "bold"), *(Text(note, "dim") for note in notes)]
    console().print(Text("\n").join(lines), soft_wrap=True)


def _change(comparison: Comparison, change: WordChange) -> list[Text]:
    heading = " ".join(filter(None, [place_of(change), tr("moved") * change.is_moved]))
    lines = [Text(heading, "bold")] * bool(heading)
    if change.is_moved:
        return [*lines, _in_context(comparison.new, change.new_span, change.new, MOVED)]
    lines += [_in_context(comparison.old, change.old_span, change.old, OLD)] * bool(change.old)
    return lines + [_in_context(comparison.new, change.new_span, change.new, NEW)] * bool(change.new)


def _in_context(side: Side, span: Span, words: str, look: tuple[str, str, str, str]) -> Text:
    sign, opening, closing, colour = look
    before, after = map(printable, side.around(span))
    if len(words) > LONGEST_SHOWN:
        gap = tr("… {count:,} more characters …", count=len(words) - LONGEST_SHOWN)
        words = f"{words[: LONGEST_SHOWN // 2]} {gap} {words[-LONGEST_SHOWN // 2 :]}"
    return Text.assemble(
        (f"{sign} ", colour), before, (f"{opening}{printable(words)}{closing}", f"bold {colour}"), after.rstrip()
    )


def _difference(found: Difference) -> Text:
    old, new = map(printable, values_of(found))
    place = place_of(found)
    heading = " ".join(filter(None, [printable(found.name), place and f"({place})"]))
    values: list[str | tuple[str, str]] = [
        ": " * bool(old or new),
        (old, "red"),
        " → " * bool(old and new),
        (new, "green"),
    ]
    return Text.assemble("  ", (worded(found.fate.message), "dim"), "  ", heading, *values)
