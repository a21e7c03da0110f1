import pymupdf
import pytest

from inspector.model.outline import OutlineSource
from tests.making import check_here, prose, rules_of, save, write

STARTS = {"Harbours": 4, "Rivers and Canals": 8, "The Open Sea": 11, "Coming Home": 17}
FRONT_PAGES = 3


def voyage(contents=True, folios=True, running_heads=False, heading_size=20):
    document = pymupdf.open()
    chapter = ""
    for number in range(1, 21):
        page = document.new_page()
        if opening := next((title for title, start in STARTS.items() if start == number), None):
            chapter = opening
            page.insert_text((72, 150), chapter, fontsize=heading_size)
        elif running_heads and chapter:
            page.insert_text((72, 50), chapter, fontsize=11)
        if number > FRONT_PAGES:
            write(page, prose(number, 12), top=200)
            if folios:
                page.insert_text((290, 800), f"- {number - FRONT_PAGES} -", fontsize=9)
    document[0].insert_text((72, 300), "A Voyage", fontsize=30)
    if contents:
        document[1].insert_text((72, 100), "Contents", fontsize=18)
        for row, (title, start) in enumerate(STARTS.items()):
            document[1].insert_text((72, 150 + 20 * row), title)
            document[1].insert_text((500, 150 + 20 * row), str(start - FRONT_PAGES))
    return document


def checked(document, tmp_path, bookmarks=()):
    document.set_toc([[1, title, page] for title, page in dict(bookmarks).items()])
    return check_here(save(document, tmp_path / "voyage.pdf"))


def starts(report):
    return {entry.title: entry.page for entry in report.facts.outline.entries}


def test_right_bookmarks_are_kept_without_a_finding(tmp_path):
    report = checked(voyage(), tmp_path, STARTS)
    assert starts(report) == STARTS
    assert "outline-wrong" not in rules_of(report)


@pytest.mark.parametrize("offsets", [(-3, -3, -3, -3), (2, 2, 2, 2), (-2, -3, -4, -6), (0, 0, 0, -2), (1, 1, 1, 1)])
@pytest.mark.parametrize("running_heads", [False, True])
def test_wrong_bookmarks_are_corrected_and_reported(tmp_path, offsets, running_heads):
    wrong = {title: page + offset for (title, page), offset in zip(STARTS.items(), offsets, strict=True)}
    report = checked(voyage(running_heads=running_heads), tmp_path, wrong)
    assert starts(report) == STARTS
    assert "outline-wrong" in rules_of(report)


def test_a_loop_of_bookmarks_is_read_once(tmp_path):
    document = voyage(contents=False)
    document.set_toc([[1, title, page] for title, page in STARTS.items()])
    first, *_, last = document.get_outline_xrefs()
    document.xref_set_key(last, "Next", f"{first} 0 R")
    report = check_here(save(document, tmp_path / "loop.pdf"))
    assert [entry.title for entry in report.facts.outline.entries] == list(STARTS)
    assert report.facts.outline.faults[0].code == "bookmarks-loop"


def test_named_destinations_are_followed(tmp_path):
    document = voyage(contents=False)
    document.set_toc([[1, title, 1] for title in STARTS])
    names = ""
    for xref, page in zip(document.get_outline_xrefs(), STARTS.values(), strict=True):
        document.xref_set_key(xref, "A", f"<</S/GoTo/D(at{page:02})>>")
        names += f"(at{page:02})<</D[{document.page_xref(page - 1)} 0 R/Fit]>>"
    document.xref_set_key(document.pdf_catalog(), "Names", f"<</Dests<</Names[{names}]>>>>")
    report = check_here(save(document, tmp_path / "named.pdf"))
    assert starts(report) == STARTS
    assert not report.facts.outline.faults


def test_one_bookmark_a_page_gives_way_to_the_contents(tmp_path):
    report = checked(voyage(), tmp_path, {f"scan_{number:04}.tif": number for number in range(1, 21)})
    assert starts(report) == STARTS
    assert report.facts.outline.source is OutlineSource.CONTENTS_PAGE


@pytest.mark.parametrize("folios", [True, False])
@pytest.mark.parametrize("heading_size", [11, 20])
def test_the_contents_page_gives_chapters(tmp_path, folios, heading_size):
    assert starts(checked(voyage(folios=folios, heading_size=heading_size), tmp_path)) == STARTS


def test_printed_pages_come_from_the_folios(tmp_path):
    printed = checked(voyage(), tmp_path).facts.outline.printed_pages
    assert printed == {number: str(number - FRONT_PAGES) for number in range(4, 21)}


def test_what_is_printed_outweighs_the_labels(tmp_path):
    document = voyage()
    document.set_page_labels([{"startpage": 0, "style": "D", "firstpagenum": 40}])
    assert checked(document, tmp_path).facts.outline.printed_pages[4] == "1"


def test_labels_that_only_count_the_pages_give_no_printed_pages(tmp_path):
    document = voyage(folios=False)
    document.set_page_labels([{"startpage": 0, "style": "D"}])
    assert checked(document, tmp_path).facts.outline.printed_pages == {}


def test_printed_pages_come_from_labels_where_no_number_shows(tmp_path):
    document = voyage(folios=False)
    document.set_page_labels([{"startpage": 0, "style": "r"}, {"startpage": 3, "style": "D", "prefix": "A-"}])
    printed = checked(document, tmp_path).facts.outline.printed_pages
    assert (printed[3], printed[4], printed[20]) == ("iii", "A-1", "A-17")
