import sys
import zipfile
from pathlib import PurePath

import pytest

from inspector.files.content import content_of
from inspector.files.folders import make_output_folder
from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.workers.output_folder import OutputFolder
from inspector.workers.passed_over import PassedOver, Skip
from inspector.workers.sources import find_sources
from tests.making import book, save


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


def account_of(path, **options):
    passed_over = PassedOver()
    sources = find_sources([path], suffixes=DOCUMENT_SUFFIXES, passed_over=passed_over, **options)
    places = [source.relative.as_posix() for source in sources]
    return places, {PurePath(name).name: reason for (reason, _), names in passed_over.names.items() for name in names}


def touched(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("words")
    return folder


@pytest.mark.skipif(sys.platform == "win32", reason="links")
def test_linked_folders_are_read_once_and_circles_are_named(tmp_path):
    top = touched(tmp_path, "top/in/a.pdf", "far/b.pdf", "far/deep/c.pdf") / "top"
    links = {"1": "far/deep", "2": "far", "3": "far", "alias": "top/in", "up": ".", "dead": "none", "loop": "top/loop"}
    for name, target in links.items():
        (top / name).symlink_to(tmp_path / target)
    reasons = dict.fromkeys(["3", "alias", "up"], Skip.LINK_BACK) | dict.fromkeys(["dead", "loop"], Skip.BROKEN_LINK)
    assert account_of(top) == (["1/c.pdf", "2/b.pdf", "in/a.pdf"], reasons)


def test_a_zip_file_in_a_folder_is_read_and_all_else_is_accounted_for(tmp_path):
    touched(tmp_path, "scan.GIF", "sums.xlsx", ".old/a.pdf", "cut.zip", ".DS_Store", "Thumbs.db")
    zipped(tmp_path / "box.zip", ["a.pdf", "inner.zip", "b.png", "__MACOSX/._a.pdf"])
    zipped(tmp_path / "bag.zip", [".archive-inspector", "data/a.pdf"])
    assert account_of(tmp_path) == (
        ["box/a.pdf"],
        {"scan.GIF": Skip.IMAGE, "sums.xlsx": Skip.OTHER_TYPE, ".old": Skip.HIDDEN, "cut.zip": Skip.DAMAGED_ZIP}
        | {"inner.zip": Skip.NESTED_ZIP, "b.png": Skip.PICTURE, "bag.zip": Skip.OUR_FOLDER},
    )


def test_files_dropped_into_our_folders_are_read_and_ours_are_not(tmp_path):
    OutputFolder(tmp_path / "out").write(PurePath("sub/ours.md"), Source.of("ours.pdf"), b"words")
    make_output_folder(tmp_path / "library")
    touched(tmp_path, "out/late.pdf", "out/sub/late.txt", "library/late.pdf", "library/R1/raw/a.pdf")
    places = ["library/late.pdf", "out/late.pdf", "out/sub/late.txt"]
    assert account_of(tmp_path) == (places, {"library": Skip.OUR_FOLDER})


@pytest.mark.parametrize("command", ["check", "extract -o out", "corpus -o out", "triage -o out", "archive"])
def test_every_batch_ends_by_naming_what_it_passed_over(cli, tmp_path, command):
    save(book(), touched(tmp_path / "in", *(f"{number}.jpg" for number in range(7))) / "a.pdf")
    result = cli(*command.split(), "in", "-j1")
    heading, images = result.stderr.splitlines()[-2:]
    assert (result.returncode, heading) == (0, "7 passed over:")
    assert "4.jpg and 2 more (an image" in images
