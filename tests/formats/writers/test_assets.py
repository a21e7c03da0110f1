import json

import docx
import pytest
from PIL import Image

import inspector


@pytest.fixture
def report(tmp_path):
    Image.new("RGB", (300, 200), "blue").save(tmp_path / "map.png")
    made = docx.Document()
    made.add_picture(str(tmp_path / "map.png"))
    made.save(tmp_path / "a b.docx")
    return tmp_path / "a b.docx"


def written(report, *arguments, **options):
    out = report.parent / "out"
    text = inspector.export(report, out, *arguments, jobs=1, **options)[0].result().path.read_text("utf-8")
    return text, sorted(path.relative_to(out).as_posix() for path in out.rglob("*.png"))


def test_figures_are_written_beside_the_text_and_go_with_it(report):
    for _ in range(2):
        text, files = written(report)
        assert "![Figure](a%20b.assets/figure-1.png)" in text
        assert files == ["a b.assets/figure-1.png"]
    text, files = written(report, figures=False)
    assert text.endswith("\n[Figure]\n")
    assert files == []


def test_a_folder_with_someones_file_is_left_alone(report):
    written(report)
    (report.parent / "out/a b.assets/figure-1.png").write_bytes(b"retouched")
    text, _ = written(report)
    assert "(a%20b-2.assets/figure-1.png)" in text
    assert (report.parent / "out/a b.assets/figure-1.png").read_bytes() == b"retouched"


def test_merged_json_names_each_documents_folder(report):
    text, files = written(report, "json", merge=True)
    [document] = json.loads(text)
    assert files == [f"{document['asset_folder']}/{document['blocks'][0]['asset']}"] == ["merged.assets/1/figure-1.png"]
