from inspector.api.workbench.entries import Entry, ReportSummary
from inspector.api.workbench.listing import ArchivedBook, Listing
from inspector.model.diagnosis import Verdict
from inspector.model.source import Source


def test_a_row_takes_its_own_title_back_when_an_edit_is_undone():
    listing, entry = Listing(), Entry.of(Source.of("R1_Tides.pdf"), r"R\d+")
    listing.add([entry])
    listing.record(entry, ReportSummary("abc", 1, 1, Verdict.SKIP))
    listing.shelve({"abc": ArchivedBook("R2", "Rivers", False)})
    assert (entry.doc_id, entry.title) == ("R2", "Rivers")
    listing.shelve({"abc": ArchivedBook("R1", "", False)})
    assert (entry.doc_id, entry.title) == ("R1", "Tides")
