import shutil

import pytest

from tests.making import book, check_here, rules_of, save

XMP = """<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title><rdf:Alt>
<rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt></dc:title></rdf:Description></rdf:RDF></x:xmpmeta>"""


@pytest.mark.parametrize(
    ("name", "title", "is_mismatch"),
    [
        ("【R213】The Worlds I See 我看见的世界", "THE WORLDS I SEE", False),
        ("【R213】The Worlds I See 我看见的世界", "我看见的世界", False),
        ("[R8] the_second_spring", "The Second Spring: A Memoir", False),
        ("R8_The-Second-Spring", "R8 The Second Spring 第二个春天", False),
        ("第二个春天", "The Second Spring", False),
        ("Ann Lee - The Second Spring", "The Second Spring", False),
        ("The Second Spring", "A Long Winter", True),
        ("第二个春天", "漫长的冬天", True),
        ("reference.zh-cn", "Debian 参考手册", False),
        ("draft7", "Microsoft Word - draft7.doc", False),
        ("【R7】安静的一年", "untitled", True),
        ("安静的一年", "untitled", False),
        ("us-002", "untitled", False),
        ("The Second Spring", "1", False),
        ("scan-0042", "A Long Winter", False),
        ("smith_final_v2", "A Long Winter", False),
        ("Annual report 2019", "Harbour Board: Reports and Accounts", False),
        ("港口年度报告", "海港管理局二〇一九年报告书", False),
    ],
)
def test_titles(tmp_path, name, title, is_mismatch):
    report = check_here(save(book(title=title), tmp_path / f"{name}.pdf"))
    assert ("title-mismatch" in rules_of(report)) == is_mismatch


@pytest.mark.parametrize(
    ("name", "author", "is_mismatch"),
    [
        ("Tides - Ann Lee", "Lee, Ann", False),
        ("Tides - Ann Lee", "ann lee; Bo Chen", False),
        ("Tides - Second Edition", "Bo Chen", False),
        ("Tides", "Bo Chen", False),
        ("潮汐（王小明 著）", "王小明", False),
        ("Tides - Ann Lee", "Bo Chen", True),
        ("潮汐（王小明 著）", "李大同", True),
    ],
)
def test_authors(tmp_path, name, author, is_mismatch):
    report = check_here(save(book(author=author), tmp_path / f"{name}.pdf"))
    assert ("author-mismatch" in rules_of(report)) == is_mismatch


@pytest.mark.parametrize(("in_xmp", "rules"), [("Tides", set()), ("Rivers", {"metadata-conflict"})])
def test_info_against_xmp(tmp_path, in_xmp, rules):
    document = book(title="Tides")
    document.set_xml_metadata(XMP.format(in_xmp))
    assert rules_of(check_here(save(document, tmp_path / "tides.pdf"))) == rules


def test_broken_xmp_counts_as_missing(tmp_path):
    document = book()
    document.set_xml_metadata("<unclosed")
    assert rules_of(check_here(save(document, tmp_path / "tides.pdf"))) == {"metadata-missing"}


@pytest.mark.skipif(not shutil.which("exiftool"), reason="needs exiftool")
def test_exiftool_keeps_a_number_as_text_and_never_sees_the_name(tmp_path):
    path = save(book(title="1.10"), tmp_path / "-Title=x.pdf")
    assert check_here(path, deep=True).facts.deep.exiftool["PDF:Title"] == "1.10"
