from inspector.model.source import Source
from inspector.workers.scheduler import Workers
from samples.troubles import TROUBLES
from tests.making import book, save


def test_files_that_need_no_ocr_are_filed_first_and_reported_in_input_order(library, tmp_path):
    (scan := tmp_path / "S1_Notice.pdf").write_bytes(TROUBLES["Scanned notice 扫描的通知.pdf"]())
    paths = [scan, *(save(book(title=f"Report {number}"), tmp_path / f"R{number}_Report.pdf") for number in (1, 2))]
    filed = []
    with Workers(1) as workers:
        outcomes = library.add_sources([Source.of(path, ()) for path in paths], workers=workers, on_done=filed.append)
        assert [outcome.result().doc_id for outcome in outcomes] == ["S1", "R1", "R2"]
    assert filed[-1].result().doc_id == "S1"
