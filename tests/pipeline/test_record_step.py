import pytest

from inspector.model.record import Record
from inspector.pipeline.record_step import with_page_range


@pytest.mark.parametrize(
    ("record", "printed", "pages"),
    [
        (Record(journal="Tides"), {1: "589", 3: "591"}, "589-591"),
        (Record(journal="Tides", pages="7-9"), {1: "589", 3: "591"}, "7-9"),
        (Record(journal="Tides"), {1: "1", 3: "3"}, ""),
        (Record(journal="Tides"), {1: "589", 3: "600"}, ""),
        (Record(), {1: "589", 3: "591"}, ""),
    ],
)
def test_an_article_has_the_pages_that_are_printed_on_it(record, printed, pages):
    assert with_page_range(record, printed, 3).pages == pages
