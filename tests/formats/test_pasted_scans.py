import docx
import pymupdf

from inspector.document.model import Kind
from tests.making import check_here, extract_here, prose


def test_a_scan_in_a_docx_file_is_read_or_reported(tmp_path):
    page = pymupdf.open().new_page(width=420, height=220)
    page.insert_textbox((30, 30, 390, 200), prose(1, 9), fontsize=11)
    page.get_pixmap(dpi=150).save(tmp_path / "scan.png")
    made = docx.Document()
    made.add_picture(str(tmp_path / "scan.png"))
    made.save(path := tmp_path / "a.docx")
    report = check_here(path)
    assert (report.verdict, [finding.rule for finding in report.findings]) == ("OCR_REQUIRED", ["content-unread"])
    unread = extract_here(path, ocr=False)
    assert ([block.kind for block in unread.blocks], len(unread.warnings)) == ([Kind.FIGURE, Kind.NOTE], 1)
    assert prose(1, 9)[:40] in extract_here(path).blocks[1].text


def test_a_picture_of_a_table_whose_words_stand_near_its_rules_is_read(tmp_path):
    rows = [
        ("Harbour", "Spring", "Summer"),
        ("Oslo", "4127", "3390"),
        ("Riga", "8871", "6654"),
        ("Kiel", "2208", "9015"),
    ]
    page = pymupdf.open().new_page(width=490, height=190)
    for down, row in enumerate(rows):
        for across, text in enumerate(row):
            page.insert_text((15 + 160 * across, 32 + 45 * down), text, fontsize=18)
            page.draw_rect((3 + 160 * across, 3 + 45 * down, 163 + 160 * across, 48 + 45 * down))
    page.get_pixmap(dpi=110).save(tmp_path / "table.png")
    document = docx.Document()
    document.add_paragraph(prose())
    document.add_picture(str(tmp_path / "table.png"), width=docx.shared.Inches(6))
    document.save(tmp_path / "a.docx")
    assert "9015" in " ".join(block.plain_text for block in extract_here(tmp_path / "a.docx").blocks)
