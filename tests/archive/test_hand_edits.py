import pytest

from inspector.archive.manifest import Action, Choices
from inspector.model.errors import InspectorError
from tests.archive.shelving import add, contents, edit, make_book, problems

CHAPTER, META = "chapters/R213_ch01_Paper.md", "meta/R213_meta.csv"


def resave(folder, change, encoding="utf-8-sig"):
    text = (folder / META).read_bytes().decode("utf-8-sig")
    (folder / META).write_bytes(change(text).encode(encoding, errors="replace"))


def test_an_edit_is_left_and_named(library, folder, original):
    (folder / CHAPTER).write_text("my version")
    done = add(library, original)
    assert done.action is Action.UNCHANGED and CHAPTER in done.notes[0]
    edit(library, "R213", Choices(author="Mei Lin"))
    assert (folder / CHAPTER).read_text() == "my version"


@pytest.mark.parametrize("seed", [0, 1])
def test_an_edit_in_the_way_is_set_aside(library, folder, original, seed):
    (folder / "drafts/empty").mkdir(parents=True)
    (folder / "chapters/my notes.md").write_text("added")
    for version in "first", "second":
        (folder / CHAPTER).write_text(version)
        done = add(library, make_book(original, seed) if seed else original, replace=True)
        assert CHAPTER in done.notes[-1]
    files = contents(folder)
    assert files[CHAPTER].startswith(b"# Paper") and files["chapters/my notes.md"] == b"added"
    assert (files[f"kept/{CHAPTER}"], files["kept/chapters/R213_ch01_Paper_2.md"]) == (b"first", b"second")
    assert (folder / "drafts/empty").is_dir()


@pytest.mark.parametrize(
    "path", ["raw/R213_The_Worlds_I_See.pdf", CHAPTER, META, "meta/R213_blocks.json", "meta/R213_report.json"]
)
def test_a_missing_file_comes_back(library, folder, original, path):
    before = contents(folder)
    (folder / path).unlink()
    assert add(library, original).action is Action.UPDATED
    assert contents(folder) == before


def test_a_changed_original_does_not_pass_for_an_edition(library, folder, original):
    raw = library.original("R213")
    raw.write_bytes(raw.read_bytes() + b"\n")
    with pytest.raises(InspectorError, match="changed since it was archived"):
        add(library, raw)
    add(library, original, replace=True)
    assert problems(library) == {("extra", f"kept/raw/{raw.name}")}


def test_a_removed_books_text_leaves_the_search_index(library, folder):
    assert library.search("harbour").hits
    library.remove("R213")
    assert not any(b"the harbour map" in data for data in contents(library.folder).values())


def test_a_lost_manifest_is_made_again(library, folder, original):
    (folder / "meta/R213_manifest.json").unlink()
    assert problems(library) == {("missing", "meta/R213_manifest.json")}
    add(library, original)
    assert not problems(library)


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (",", "gbk"), (";", "utf-8"), ("\t", "utf-16")]
)
def test_titles_saved_from_a_spreadsheet_are_adopted(library, folder, original, delimiter, encoding):
    resave(folder, lambda text: text.replace("世界,,", "天地,李梅,").replace(",", delimiter), encoding)
    assert problems(library) == {("edited", META)}
    assert add(library, original).title == "The Worlds I See 我看见的天地"
    assert library.book("R213").editions[0].choices == Choices(title_zh="我看见的天地", author="李梅")
    assert "我看见的天地" in next(library.chunks()).metadata.book and not problems(library)


def test_letters_that_a_code_page_lost_are_not_adopted(library, folder, original):
    resave(folder, lambda text: text.replace("世界,,", "世界,Mei Lin,"), "cp1252")
    add(library, original)
    assert library.book("R213").editions[0].choices == Choices(author="Mei Lin")


def test_a_column_of_ones_own_is_set_aside(library, folder, original):
    resave(folder, lambda text: text.replace("世界,,", "世界,Mei Lin,").replace("\r\n", ",shelf\r\n"))
    mine = (folder / META).read_bytes()
    add(library, original)
    assert library.book("R213").editions[0].choices.author == "Mei Lin"
    assert (folder / "kept" / META).read_bytes() == mine


def test_removing_leaves_what_is_not_ours(library, folder, original):
    (folder / "notes.txt").write_text("added")
    (folder / CHAPTER).write_text("edited")
    assert "notes.txt" in library.remove("r213")[0]
    assert contents(folder) == {f"kept/{CHAPTER}": b"edited", "notes.txt": b"added"}
    assert list(library.books()) == [] and problems(library) == {("extra", "")}
    assert add(library, original).action is Action.ADDED


def test_removing_an_edition_then_the_book(library, folder, tmp_path):
    before = contents(folder)
    add(library, make_book(tmp_path / "R213_scan.pdf", seed=1), edition="scan")
    assert library.remove("R213", "scan") == [] and contents(folder) == before
    assert library.remove("R213") == [] and not folder.exists()
