import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.api.reviews import Review
from inspector.api.workbench.entries import Entry, ReportSummary
from inspector.api.workbench.filters import SortOrder, matching
from inspector.api.workbench.listing import Listing
from inspector.model.diagnosis import Verdict
from inspector.model.report import Severity
from inspector.model.settings import Settings
from inspector.model.source import Source


def row(name, verdict=None, *rules, pages=1):
    entry = Entry.of(Source.of(name), Settings().names.id_pattern)
    entry.summary = verdict and ReportSummary(name, 10, pages, verdict, rules, Severity.WARNING if rules else None)
    return entry


def listing():
    made = Listing()
    made.add(
        [
            row("【R10】Café 档案.pdf", Verdict.SKIP, pages=300),
            row("[R9] Winter diary.pdf", Verdict.GARBLED, "font-unmapped", "xref-damaged"),
            row("diary of winter.pdf", Verdict.OCR_REQUIRED, "page-scanned", pages=20),
            row("later.pdf"),
        ]
    )
    made.know_reviews({"diary of winter.pdf": Review(Verdict.PARTIAL)})
    made.adopt(made.arrangement())
    return made


def places(made):
    return [made.entries.index(entry) for entry in made.shown]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", [0, 1, 2, 3]),
        ("CAFE\u0301", [0]),
        ("档", [0]),
        ("r9", [1]),
        ("winter diary", [1, 2]),
        ('"winter diary"', [1]),
        ("“winter di", [1]),
        ("Verdict:GARBLED", [1]),
        ("verdict： skip，part", [0, 2]),
        ("verdict:ocr", []),
        ("verdict:", [0, 1, 2, 3]),
        ("-verdict:skip -later", [1, 2]),
        ("rule:xref-damaged", [1]),
        ("rule:font diary", [1]),
        ("is:overruled", [2]),
        ("is:attention", [1]),
        ("is:unchecked,reviewed", [2, 3]),
        ("is:nonsense", []),
    ],
)
def test_the_filter_language(query, found):
    made = listing()
    made.filter(query)
    assert places(made) == found


@given(st.lists(st.sampled_from([*'-" ,:“”\\(ar档', "verdict:", "rule:", "is:"])).map("".join) | st.text())
def test_no_query_is_an_error_and_order_is_kept(query):
    entries = listing().entries
    found = matching(entries, query)
    assert found == [entry for entry in entries if entry in found]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (SortOrder.ID, [1, 0, 2, 3]),
        (SortOrder.TITLE, [0, 2, 3, 1]),
        (SortOrder.PAGES, [0, 2, 1, 3]),
        (SortOrder.VERDICT, [1, 2, 0, 3]),
    ],
)
def test_orders(order, expected):
    made = listing()
    made.sort(order)
    assert places(made) == expected


def test_rows_that_arrive_later_take_their_place_once_and_are_counted():
    made = listing()
    made.sort(SortOrder.PAGES)
    made.add([row("new.pdf", Verdict.SKIP, pages=50), row("later.pdf")])
    made.record(made.entries[3], ReportSummary("later", 1, 900, Verdict.SKIP))
    made.adopt(made.arrangement())
    assert places(made) == [3, 0, 4, 2, 1]
    removed = made.entries[0]
    made.remove([removed])
    made.record(removed, ReportSummary("late", 1, 1, Verdict.CORRUPT))
    assert +made.counts == {Verdict.SKIP: 2, Verdict.GARBLED: 1, Verdict.PARTIAL: 1}


def test_an_arrangement_that_was_overtaken_brings_no_removed_row_back():
    made = listing()
    late = made.arrangement()
    made.remove(made.entries[:1])
    assert not made.adopt(late) and made.shown == made.entries


def test_a_command_never_reaches_a_selected_file_that_the_filter_hides():
    made = listing()
    made.selected = set(made.entries[:2])
    made.filter("diary")
    assert made.chosen(made.shown[1]) == [made.entries[1]]
