import zipfile
from pathlib import PurePath

from inspector.files.content import content_of
from inspector.files.folders import make_output_folder
from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.model.settings import Limits
from inspector.workers.sources import find_sources


def found(path):
    return {source.relative.as_posix(): source for source in find_sources([path], suffixes=DOCUMENT_SUFFIXES)}


def zipped(path, names):
    with zipfile.ZipFile(path, "w") as bundle:
        for name in names:
            bundle.writestr(name, name)
    return path


def test_a_folder_gives_its_documents_in_order_and_passes_over_ours(tmp_path):
    make_output_folder(tmp_path / "out")
    (tmp_path / "sub").mkdir()
    for name in "b.TXT", "a.doc", "sub/c.html", "photo.jpg", "~$a.docx", ".hidden.pdf", "out/a.md":
        (tmp_path / name).write_text("words")
    (tmp_path / "download").write_text("%PDF-1.7")
    assert list(found(tmp_path)) == ["a.doc", "b.TXT", "download", "sub/c.html"]


def test_a_zip_file_is_a_folder_that_nothing_can_leave(tmp_path):
    names = ["../../up.txt", "/root/abs.txt", "C:\\win\\d.txt", "in/a.txt", "__MACOSX/in/._a.txt", "x.jpg", "dir.txt/"]
    sources = found(zipped(tmp_path / "a.zip", [*names, "out/.archive-inspector", "out/a.md"]))
    assert list(sources) == ["C_/win/d.txt", "in/a.txt", "root/abs.txt", "up.txt"]
    assert content_of(sources["up.txt"], Limits()).data == b"../../up.txt"
    assert sources["in/a.txt"].name == f"{tmp_path / 'a.zip'}/in/a.txt"


def test_names_from_chinese_windows_are_readable(tmp_path):
    name = "合同/年度报告.txt".encode("gbk")
    path = zipped(tmp_path / "a.zip", ["x" * len(name)])
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name).replace(name * 2, name + b"x" * len(name)))
    [source] = found(path).values()
    assert source.relative == PurePath("合同/年度报告.txt")
    assert content_of(source, Limits()).data == b"x" * len(name)


def test_a_docx_is_no_folder(tmp_path):
    assert list(found(zipped(tmp_path / "a.zip", ["word/document.xml", "a.txt"]))) == ["a.zip"]


def test_a_path_may_lead_into_a_zip_file(tmp_path):
    bundle = zipped(tmp_path / "a.zip", ["in/a.txt", "in/b.txt"])
    assert content_of(found(bundle / "in/b.txt")["b.txt"], Limits()).data == b"in/b.txt"
    assert not found(bundle / "in/c.txt")["c.txt"].member
