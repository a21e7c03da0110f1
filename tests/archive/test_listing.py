import json
import re
from urllib.parse import unquote

from inspector.archive.manifest import Choices
from tests.archive.shelving import add, edit, make_book


def test_the_command_lists_books_by_title_and_names_a_damaged_one(library, folder, tmp_path, cli):
    add(library, make_book(tmp_path / "R7_Anchors - Ann Roe.pdf", seed=7))
    first, second = map(json.loads, cli("list", "--json").stdout.splitlines())
    assert (first["title"], first["author"], first["pages"], first["stale"]) == ("Anchors", "Ann Roe", 7, False)
    (folder / "meta/R213_manifest.json").write_text("{")
    result = cli("list")
    assert result.stdout.endswith("Anchors  (Ann Roe)\n") and second["doc_id"] in result.stderr and result.returncode
    cited = cli("cite", "--style", "gbt7714")
    assert (cited.stdout, cited.returncode) == ("ROE A. Anchors[Z].\n", 1) and "R213 cannot be read" in cited.stderr


def test_the_readme_follows_the_books_until_it_is_edited(library, original, tmp_path):
    readme = library.folder / "README.md"
    library.add(original)
    edit(library, "R213", Choices(title_en="A [b] | c"))
    page = readme.read_text("utf-8")
    links = re.findall(r"\]\((.+?)\)", page)
    assert r"[A \[b\] \| c" in page and [(library.folder / unquote(link)).is_file() for link in links] == [True] * 2
    assert len(list(library.add_all([library.folder], jobs=1))) == 1
    library.remove("R213")
    assert not readme.exists()
    library.add(original)
    readme.write_text(mine := readme.read_text("utf-8") + "My notes.", "utf-8")
    library.remove("R213")
    assert readme.read_text("utf-8") == mine
