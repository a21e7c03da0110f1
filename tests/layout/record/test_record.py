import pytest

from inspector.layout.record import find_record
from inspector.layout.record.names import names_in
from inspector.model.outline import Outline, OutlineEntry
from inspector.model.page import Line, Page, Span
from inspector.model.record import Record
from inspector.pipeline.record_step import with_outline
from tests.making import prose

BODY = [(prose(seed, 2)[:90], 400 + 12 * seed, 10) for seed in range(12)]


def page(*rows, number=1):
    """Each row is its text, its top and its size."""
    lines = []
    for text, top, size in rows:
        span = Span(text, 60, 60 + len(text) * size / 2, top + size, size)
        lines.append(Line(text, span.x0, top, span.x1, top + size, [span], span))
    return Page(number, 595, 842, lines)


def record(*rows, title="", author="", name="scan"):
    return find_record([page(*rows)], Record(title, author), name)


def test_a_papers_record():
    found = record(
        ("Harbour Studies 12 (2019) 101–117", 30, 8),
        ("Harbour Studies", 60, 24),
        ("Research Article", 110, 20),
        ("Tides and the keeping", 150, 16),
        ("of harbour maps*", 170, 16),
        ("Ann B. Lee¹, Jan de Vries² and Bo Chen¹", 205, 11),
        ("¹University of Leeds", 225, 8),
        ("Abstract", 260, 11),
        *BODY,
        ("https://doi.org/10.1000/hs.2019.04.", 800, 7),
        title="Microsoft Word - draft7.doc",
        author="CNKI",
    )
    assert found == Record(
        "Tides and the keeping of harbour maps",
        "Ann B. Lee; Jan de Vries; Bo Chen",
        year="2019",
        journal="Harbour Studies",
        volume="12",
        pages="101-117",
        doi="10.1000/hs.2019.04",
    )


@pytest.mark.parametrize(
    "head",
    [
        "港口学报 12（3）：101-117，2019",
        "港口学报 12（3）：101 117，2019",
        "港口学报, 2019, 12(3): 101-117",
        "港口学报 (2019) 12(3):101–117",
        "港口学报, Vol. 12, No. 3, pp. 101-117, 2019",
    ],
)
def test_the_forms_of_a_journals_line(head):
    found = record((head, 30, 8), ("潮汐与海图", 100, 16), *BODY)
    assert found == Record("潮汐与海图", "", "2019", "港口学报", "", "12", "3", "101-117")


def test_a_standards_banner_and_logo_are_not_its_title():
    found = record(
        ("GB", 30, 60),
        ("中华人民共和国国家标准", 125, 30),
        ("港口技术", 334, 26),
        ("潮汐观测技术规范", 370, 26),
        ("2020-04-28发布", 718, 13),
        title="标题",
        author="作者",
    )
    assert found == Record("港口技术 潮汐观测技术规范", year="2020")


def test_a_companys_report_is_named_after_it():
    assert record(("Harbour Works Ltd.", 100, 30), ("Annual Report 2024", 400, 24)).title == (
        "Harbour Works Ltd. Annual Report 2024"
    )


def test_a_books_imprint():
    cover = page(("The Quiet Archive", 200, 30), ("by Edith Varga", 400, 14))
    imprint = page(
        ("© 1998, 2004 Edith Varga", 600, 9),
        ("Published by Harbour Press", 620, 9),
        ("ISBN 0-306-40615-3", 640, 9),
        ("ISBN 978-0-306-40615-7", 660, 9),
        number=2,
    )
    assert find_record([cover, imprint], Record(), "") == Record(
        "The Quiet Archive", "Edith Varga", "2004", publisher="Harbour Press", isbn="9780306406157"
    )


def test_metadata_counts_where_the_page_bears_it_out():
    rows = ("HARBOUR NEWS", 60, 20), ("TIDES OF THE NORTH", 200, 16), *BODY
    assert record(*rows, title="Tides of the North", author="Cory Typist") == Record("Tides of the North")
    assert record(*rows, title="An Old Template").title == "HARBOUR NEWS"


def test_nothing_is_guessed():
    assert record(*BODY, title="www.downloads.example", author="Cory Typist") == Record()
    assert record(("Tides", 60, 20), ("Iron Ore", 100, 14), *BODY).author == ""


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("刘 峤 李 杨 秦志光", ["刘峤", "李杨", "秦志光"]),
        ("欧阳明月¹，侯磊＊", ["欧阳明月", "侯磊"]),
        ("东南大学 漆桂林", ["漆桂林"]),
        ("王芳 | 高级工程师", ["王芳"]),
        ("Dr. Eric Brodsky, MD", ["Eric Brodsky"]),
        ("Ann Lee, Senior Member, IEEE, and J.-P. Roux", ["Ann Lee", "J.-P. Roux"]),
        ("Ann Lee - Director of Sales", ["Ann Lee"]),
        ("Xiaoming Wang", ["Xiaoming Wang"]),
        ("Mohammed Ali", ["Mohammed Ali"]),
        ("Anna Sterling, Bo Chen", ["Anna Sterling", "Bo Chen"]),
        ("Linda Sterling*, Tom Browning*", ["Linda Sterling", "Tom Browning"]),
        ("Jane Doe, RN, B.S.N., and Jan ter Horst, FACP", ["Jane Doe", "Jan ter Horst"]),
        ("Wei Zhang a,b, Li Wang c", ["Wei Zhang", "Li Wang"]),
        ("Ann Lee, United Kingdom", ["Ann Lee"]),
        ("朱木易洁，鲍秉坤，王国法", ["朱木易洁", "鲍秉坤", "王国法"]),
        ("阿依古丽·买买提 刘洋 孙松", ["阿依古丽·买买提", "刘洋", "孙松"]),
        ("远洋航运 张伟", ["张伟"]),
        ("深度学习 时代", []),
        ("潮汐，海图，高度", []),
        ("Machine Learning, Signal Processing", []),
        ("Getting Started Guide", []),
        ("白皮书", []),
        ("Stanford University", []),
    ],
)
def test_names(line, names):
    assert names_in(line) == names


def test_a_heading_beneath_running_text_is_no_title():
    assert record(*[(text, top - 340, size) for text, top, size in BODY], ("Overview of tides", 230, 14)).title == ""


def test_a_chapter_is_the_title_only_of_a_lecture():
    assert record(("第一章 接收", 100, 20), ("登记与编号", 200, 14), *BODY).title == ""
    chapters = [page((text, 100, 20), number=n) for n, text in enumerate(["第一章 接收", "第二章 登记"], 1)]
    assert find_record(chapters, Record(), "scan").title == ""
    assert record(("第三章 线性模型", 200, 30)).title == "第三章 线性模型"


@pytest.mark.parametrize(
    "byline", [["Ann Rowley", "University of Leeds", "http://leeds.org/rowley"], ["Ann Rowley¹, Member, ASCE"]]
)
def test_neither_an_address_nor_a_membership_hides_an_author(byline):
    rows = [(text, 150 + 14 * index, 11) for index, text in enumerate(byline)]
    assert record(("Tides and harbour maps", 100, 18), *rows, *BODY).author == "Ann Rowley"


def test_a_name_over_a_date_is_no_title():
    title = "Council of Harbour Masters"
    assert record((title, 100, 17), ("Ann Rowley", 150, 12), ("May 13, 2021", 170, 12), *BODY).title == title


def test_the_first_clause_under_a_repeated_title_is_no_author():
    cover = page(("潮汐表编制规范", 300, 26))
    first = page(("潮汐表编制规范", 100, 16), ("1 范围", 160, 10), ("本标准规定了潮汐表的编制。", 190, 10), number=2)
    assert find_record([cover, first], Record(), "scan").author == ""


def test_a_papers_number_is_not_its_title():
    assert record(("HARB2023-XXXX", 60, 18), ("Tides and maps", 120, 13), *BODY).title == "Tides and maps"


def test_one_huge_word_yields_to_the_declared_title():
    rows = ("Tides and maps", 400, 24), ("Harbour", 100, 110)
    assert record(*rows, title="Tides and maps").title == "Tides and maps"
    assert record(*rows).title == "Harbour"


def test_a_typed_cover_has_its_title_in_capitals():
    found = record(("A STUDY OF TIDES", 80, 9.96), ("by", 280, 9.96), ("John J. Smith, B.A.", 310, 9.96))
    assert (found.title, found.author) == ("A STUDY OF TIDES", "John J. Smith")


def test_a_lead_paragraph_is_no_title():
    lead = [(prose(seed, 3)[:70], 100 + 14 * seed, 12) for seed in range(3)]
    lead[0] = ("The tide turned at noon. Every boat in the harbour then put out to sea and", 100, 12)
    assert record(*lead, *BODY).title == ""


def test_a_date_vouches_for_the_one_name_above_it():
    rows = ("Tides and maps", 100, 16), ("Ann Lee", 140, 12)
    assert record(*rows, *BODY).author == ""
    assert record(*rows, ("3 May 2019", 160, 12), *BODY).author == "Ann Lee"


@pytest.mark.parametrize(
    ("second", "title"), [("潮汐观测 第2部分：仪器", "潮汐观测"), ("海图 第2部分", "潮汐观测 第1部分：总则")]
)
def test_parts_that_are_bound_together_have_the_title_of_the_whole(second, title):
    outline = Outline([OutlineEntry("潮汐观测第1部分：总则", 1, 1), OutlineEntry(second, 1, 9)])
    assert with_outline(Record("潮汐观测 第1部分：总则"), outline, 20).title == title


def test_a_supervisor_beside_the_label_is_no_author():
    cover = page(("潮汐与海图", 300, 20), ("刘海", 440, 14), ("指 导 教 师", 600, 14))
    span = Span("李梅 教授", 300, 370, 614, 14)
    cover.lines.append(Line(span.text, 300, 600, 370, 614, [span], span))
    assert find_record([cover], Record(), "scan").author == "刘海"


def test_the_metadata_shows_that_a_common_word_is_a_name():
    rows = ("Tides and maps", 100, 16), ("Ann Baker", 140, 12), ("Bo Chen", 160, 12), ("the baker came", 380, 10)
    assert record(*rows, *BODY, author="Ann Baker; Bo Chen").author == "Ann Baker; Bo Chen"


def test_a_title_may_be_one_size_larger_than_the_text():
    body = [(text, top, 11) for text, top, _ in BODY]
    assert record(("Tides and maps", 100, 12), *body).title == "Tides and maps"
