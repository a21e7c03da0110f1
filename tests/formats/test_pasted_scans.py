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
