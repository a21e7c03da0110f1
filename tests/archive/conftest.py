import pytest

from inspector.api.library import Library
from tests.archive.shelving import NAME, add, make_book


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "book_library")


@pytest.fixture
def original(tmp_path):
    return make_book(tmp_path / "in" / NAME)


@pytest.fixture
def folder(library, original):
    """The folder of the one book in `library`."""
    add(library, original)
    return library.folder / "R213"
