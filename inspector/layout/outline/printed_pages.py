"""Gives each page the number that is printed on it, or none."""

from inspector.layout.furniture.edge_rows import EdgeRow
from inspector.layout.furniture.folios import Form, Series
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
    series_of: dict[int, Series] = {}
    shown: dict[int, str] = {}
    runs = _sure_runs(rows, page_count)
    for run in runs:
        pages = [sighting.row.page for sighting in run]
        if sum([page in series_of for page in pages]) <= MOST_SHARED * len(pages):
            for page in range(pages[0], pages[-1] + 1):
                series_of.setdefault(page, run[0].series)
            shown |= {page: _written(series_of[page], page) for page in pages}
    for first, series in [(run[0].row.page, run[0].series) for run in runs if run[1:] or run[0].series.offset == 0]:
        if series_of.get(first) == series:
            for page in range(max(1, 1 - series.offset, first - UNNUMBERED_OPENING), first):
                series_of.setdefault(page, series)
    # Labels that only count the pages are a producer's default, and say nothing of what is printed.
    has_labels = any(label != str(page) for page, label in labels.items())
    agreeing = sum([labels.get(page, "").lower() == number.lower() for page, number in shown.items()])
    if has_labels and agreeing >= AGREEMENT * len(shown):
        # Front matter that shows no numbers is often labelled with the body's.
        taken = {_written(series, page) for page, series in series_of.items()}
        return {page: label for page, label in labels.items() if page in series_of or label not in taken} | shown
    return {page: _written(series, page) for page, series in sorted(series_of.items())}


def _sure_runs(rows: list[EdgeRow], page_count: int) -> list[Run]:
    """The best first. A bare number that keeps no step with a count in its numerals was more likely misread."""
    runs = sorted(find_runs(rows, page_count), key=_is_stamped)
    if len({sighting.row.page for run in runs for sighting in run}) < LEAST_SHOWN * len({row.page for row in rows}):
        return [run for run in runs if len(run) >= SURE_RUN]
    counted = {run[0].series[:2] for run in runs if run[1:]}
    return [
        run
        for run in runs
        if run[1:] or run[0].form is Form.EXPLICIT or run[0].value == 1 or run[0].series[:2] not in counted
    ]


def _is_stamped(run: Run) -> bool:
    """A court or a browser counts sheets. The document's own numbers, if it has any, are the ones to cite."""
    return bool(IMPRINT.search(run[0].row.text)) and run[0].form is Form.EXPLICIT and run[0].series.offset == 0


def _written(series: Series, page: int) -> str:
    value = page + series.offset
    numeral = str(value) if series.numerals == "1" else to_roman(value)
    return series.prefix + (numeral.upper() if series.numerals == "I" else numeral)
