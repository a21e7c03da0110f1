import zipfile

import bagit
import docx
import pytest

from inspector.api.library import Library
from inspector.archive.manifest import Choices, HiddenTextError
from inspector.model.errors import InspectorError, UsageError
from tests.archive.shelving import add, contents, edit, problems, rows
from tests.making import book, save


@pytest.mark.parametrize("name", ["bag", "bag.zip"])
def test_a_valid_bag_that_holds_a_library_and_no_local_path(library, folder, tmp_path, name):
    (folder / "my notes.txt").write_text("mine")
    library.export(tmp_path / name)
    if name.endswith(".zip"):
        with zipfile.ZipFile(tmp_path / name) as bundle:
            bundle.extractall(tmp_path)
    assert bagit.Bag(str(tmp_path / "bag")).validate()
    assert not any(tmp_path.name.encode() in data for data in contents(tmp_path / "bag").values())
    copy = Library(tmp_path / "bag/data")
    assert problems(copy) == {("extra", "my notes.txt")} and list(copy.chunks()) == list(library.chunks())
    assert copy.search("books").hits and bagit.Bag(str(tmp_path / "bag")).validate()


def test_without_originals(library, folder, original, tmp_path):
    library.export(tmp_path / "bag", raw=False)
    copy = Library(tmp_path / "bag/data")
    assert not list(copy.folder.rglob("*.pdf")) and not problems(copy)
    assert edit(copy, "R213", Choices(title_zh="")).title == "The Worlds I See"
    add(copy, original)
    assert copy.original("R213").read_bytes() == original.read_bytes() and not problems(copy)


def test_edited_titles_travel_without_the_path_beside_them(library, folder, tmp_path):
    meta = folder / "meta/R213_meta.csv"
    meta.write_bytes(meta.read_bytes().replace(b",The Worlds I See,", b",Worlds,"))
    library.export(tmp_path / "bag")
    [row] = rows(tmp_path / "bag/data/R213/meta/R213_meta.csv")
    assert (row["title_en"], row["source_path"]) == ("Worlds", "")


def test_hidden_text_needs_consent(library, tmp_path):
    document = book(1)
    document[0].insert_text((72, 400), "Witness Oleander")
    document[0].draw_rect((70, 385, 200, 406), fill=(0, 0, 0))
    add(library, save(document, tmp_path / "R9_Redacted.pdf"))
    with pytest.raises(HiddenTextError, match="R9"):
        library.export(tmp_path / "refused.zip")
    assert not (tmp_path / "refused.zip").exists()
    library.export(tmp_path / "text", raw=False)
    assert not any(b"Oleander" in data for data in contents(tmp_path / "text").values())
    library.export(tmp_path / "all", allow_hidden_text=True)
    assert (tmp_path / "all/data/R9/raw/R9_Redacted.pdf").exists()


@pytest.mark.parametrize("name", ["bag", "bag.zip"])
def test_a_damaged_original_is_not_certified(library, folder, tmp_path, name):
    library.original("R213").write_bytes(b"rot")
    with pytest.raises(InspectorError, match="is changed"):
        library.export(tmp_path / "out" / name)
    assert not list((tmp_path / "out").iterdir())


def test_nothing_is_overwritten(library, folder, original):
    for target in original, original.parent, folder / "bag.zip":
        with pytest.raises(UsageError):
            library.export(target)


def test_a_docx_with_hidden_text_needs_consent(library, tmp_path):
    made = docx.Document()
    made.add_paragraph("Our offer is final.").add_run(" We can go lower.").font.hidden = True
    made.save(tmp_path / "offer.docx")
    add(library, tmp_path / "offer.docx")
    with pytest.raises(HiddenTextError):
        library.export(tmp_path / "bag")
