import shutil
import zipfile
from xml.etree import ElementTree

import bagit
import pytest

from inspector.api.library import Library
from inspector.model.errors import UsageError
from tests.archive.shelving import NAME, add, contents, make_book, problems

CHUNK = "chunks/R213_ch01_001.md"


@pytest.fixture
def bag(library, folder, tmp_path):
    library.export(tmp_path / "bag")
    return tmp_path / "bag"


def zipped(bag):
    return Library(shutil.make_archive(bag.with_name("copy"), "zip", bag.parent, bag.name))


@pytest.mark.parametrize("opened", [Library, zipped])
def test_a_bag_is_checked_against_its_manifests(bag, opened):
    before = contents(bag)
    assert [(result.doc_id, result.problems) for result in opened(bag).verify()] == [("", []), ("R213", [])]
    assert not problems(Library(bag / "data")) and contents(bag) == before
    (bag / "data/R213" / CHUNK).write_text("changed")
    (bag / "data/R213/raw/R213_The_Worlds_I_See.pdf").unlink()
    (bag / "data/smuggled.txt").write_text("added")
    (bag / "bag-info.txt").write_text("Source-Organization: Another")
    (bag / "bagit.txt").unlink()
    assert problems(opened(bag)) == {
        ("changed", CHUNK),
        ("missing", "raw/R213_The_Worlds_I_See.pdf"),
        ("inconsistent", "data/smuggled.txt"),
        ("changed", "bag-info.txt"),
        ("missing", "bagit.txt"),
    }


def test_a_bag_without_a_book_or_a_manifest_is_damaged(bag, cli):
    shutil.rmtree(bag / "data/R213")
    result = cli("verify", "--library", bag)
    assert result.returncode == 1 and f"missing      R213/{CHUNK}" in result.stdout
    (bag / "manifest-sha256.txt").unlink()
    assert ("missing", "manifest-sha256.txt") in problems(Library(bag))


def test_a_manifest_leads_nowhere_outside_its_bag(bag, original):
    (bag / "manifest-md5.txt").write_text(f"00  ../in/{NAME}\nnot an entry\n", "utf-8")
    assert problems(Library(bag)) == {("missing", f"../in/{NAME}"), ("unreadable", "manifest-md5.txt")}


def test_a_zip_file_of_something_else_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as bundle:
        bundle.writestr("a.txt", "text")
    with pytest.raises(UsageError, match="no BagIt bag"):
        Library(tmp_path / "other.zip").verify()


def test_fields_go_into_bag_info(library, folder, tmp_path, cli):
    fields = "--source", "港口博物馆", "--accession", "2027/14", "--info", "Contact-Name=Mei\nPayload-Oxum: 1.1"
    assert cli("export", "--to", "bag", *fields).returncode == 0
    bag = bagit.Bag(str(tmp_path / "bag"))
    assert (bag.info["Source-Organization"], bag.info["External-Identifier"]) == ("港口博物馆", "2027/14")
    assert bag.info["Contact-Name"] == "Mei Payload-Oxum: 1.1" and bag.validate()
    with pytest.raises(UsageError, match="cannot be a field"):
        library.export(tmp_path / "other", info={"payload-oxum": "1.1"})


@pytest.mark.parametrize(("doc_ids", "has_removal"), [([], True), (["R213"], False)])
def test_events_travel_as_premis(library, folder, tmp_path, doc_ids, has_removal):
    library.remove(add(library, make_book(tmp_path / "R7_Seven.pdf", seed=7)).doc_id)
    assert not problems(library)
    library.export(tmp_path / "bag", doc_ids)
    premis = ElementTree.parse(tmp_path / "bag/metadata/premis.xml")
    assert premis.findtext(".//{*}originalName") == NAME
    assert premis.findtext(".//{*}messageDigest") == library.book("R213").editions[0].sha256
    types = {element.text for element in premis.findall(".//{*}eventType")}
    assert types == {"ingestion", "validation", "fixity check", "dissemination", *["deletion"] * has_removal}
