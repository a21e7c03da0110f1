"""Gives each page the number that is printed on it, or none."""

from inspector.layout.furniture.edge_rows import EdgeRow
from inspector.layout.furniture.folios import Form, Series, Sighting
from inspector.layout.furniture.numbering import SURE_RUN, Run, find_runs
from inspector.layout.furniture.wording import IMPRINT
from inspector.text.numerals import to_roman

# A run that shares more of its pages with a better one is another count of the same pages.
MOST_SHARED = 0.25
# Where a smaller share of the pages shows a number, short runs are a pasted page's or a chart's.
LEAST_SHOWN = 0.3
# The pages that open a run often show no number.
UNNUMBERED_OPENING = 2
# The share of the numbered pages on which a file's own labels must be right to be trusted for the rest.
AGREEMENT = 0.8


def printed_pages(rows: list[EdgeRow], labels: dict[int, str], page_count: int) -> dict[int, str]:
    """What the margins show outweighs the `labels` that the file declares."""
    runs = sorted(find_runs(rows, page_count), key=_is_stamped)
    if len({sighting.row.page for run in runs for sighting in run}) < LEAST_SHOWN * len({row.page for row in rows}):
        runs = [run for run in runs if len(run) >= SURE_RUN]
    series_of: dict[int, Series] = {}
    shown: set[int] = set()
    for run in runs:
        pages = [sighting.row.page for sighting in run]
        if not run[1:] and not _may_stand_alone(run[0], runs):
            continue
        if sum([page in series_of for page in pages]) <= MOST_SHARED * len(pages):
            series_of = dict.fromkeys(range(pages[0], pages[-1] + 1), run[0].series) | series_of
            shown.update(pages)
    for first, series in [(run[0].row.page, run[0].series) for run in runs if run[1:] or run[0].series.offset == 0]:
        if series_of.get(first) == series:
            for page in range(max(1, 1 - series.offset, first - UNNUMBERED_OPENING), first):
                series_of.setdefault(page, series)
    found = {page: _written(series, page) for page, series in sorted(series_of.items())}
    # Labels that only count the pages are a producer's default, and say nothing of what is printed.
    has_labels = any(label != str(page) for page, label in labels.items())
    if has_labels and sum([labels.get(page, "").lower() == found[page].lower() for page in shown]) >= AGREEMENT * len(
        shown
    ):
        return labels | {page: found[page] for page in shown}
    return found


def _may_stand_alone(sighting: Sighting, runs: list[Run]) -> bool:
    """A bare number that keeps no step with a count in the same numerals was more likely misread than misprinted."""
    has_rival = any(run[1:] and run[0].series[:2] == sighting.series[:2] for run in runs)
    return sighting.form is Form.EXPLICIT or sighting.value == 1 or not has_rival


def _is_stamped(run: Run) -> bool:
    """A court or a browser counts sheets. The document's own numbers, if it has any, are the ones to cite."""
    return bool(IMPRINT.search(run[0].row.text)) and run[0].form is Form.EXPLICIT and run[0].series.offset == 0


def _written(series: Series, page: int) -> str:
    value = page + series.offset
    numeral = str(value) if series.numerals == "1" else to_roman(value)
    return series.prefix + (numeral.upper() if series.numerals == "I" else numeral)
