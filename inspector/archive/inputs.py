"""Which files to archive when the paths that were given lead into a library."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath

from inspector.archive.early_choices import CHOICES
from inspector.archive.readme import is_our_readme
from inspector.archive.record import RECORD_FILE
from inspector.archive.search.index_file import INDEX_FILE
from inspector.archive.tree import DERIVED_FOLDERS, KEPT, WORK, folder_names, is_book, read_manifest
from inspector.model.errors import InspectorError
from inspector.model.source import Source, display_name
from inspector.workers.passed_over import PassedOver, Skip
from inspector.workers.sources import PathLike, find_sources

OWN_NAMES = (WORK, CHOICES, RECORD_FILE, INDEX_FILE)


def find_inputs(
    paths: Iterable[PathLike],
    library: Path,
    passwords: tuple[str, ...],
    suffixes: Collection[str] | None,
    passed_over: PassedOver | None,
) -> list[Source]:
    """The documents at the paths. A book's folder stands for its originals alone, which come first."""
    named = list(paths)
    books = [folder for path in named for folder in _book_folders(Path(path))]
    account = _BesideBooks(books, PassedOver() if passed_over is None else passed_over)
    others = [path for path in named if not is_book(Path(path))]
    found = find_sources(others, passwords, suffixes, [library, *books], account)
    return [source for folder in books for source in originals_in(folder, passwords)] + without_derived(named, found)


def without_derived(paths: Iterable[PathLike], found: Iterable[Source]) -> list[Source]:
    """Of a book's files, only the originals, and other people's files that are named in `paths`."""
    named, is_a_book = {Path(path).absolute() for path in paths}, cache(is_book)

    def is_wanted(path: Path) -> bool:
        if not (folder := next(filter(is_a_book, path.parents), None)):
            return not is_our_readme(path)
        place = path.relative_to(folder).parts
        return place[place[0] == KEPT] not in DERIVED_FOLDERS if path in named else place[0] == "raw"

    return [source for source in found if is_wanted(source.path)]


def originals_in(folder: Path, passwords: tuple[str, ...], only_stale: bool = False) -> list[Source]:
    """A book's originals. Without a readable manifest, the files in raw/, so that their jobs name the cause."""
    paths = sorted(folder.glob("raw/*"))
    with suppress(InspectorError):
        editions = read_manifest(folder).editions
        paths = [folder / each.raw for each in editions if each.raw and (each.is_stale or not only_stale)]
    return [Source(path.absolute(), display_name(path), PurePath(path.name), "", passwords) for path in paths]


def holds_books(path: PathLike) -> bool:
    return bool(_book_folders(Path(path)))


class _BesideBooks(PassedOver):
    """Passes on to another account all but these books, and their libraries' own hidden files."""

    def __init__(self, books: list[Path], account: PassedOver) -> None:
        self._books, self._libraries, self._account = set(books), {book.parent for book in books}, account

    def add(self, name: str, reason: Skip) -> None:
        path = Path(name)
        if path not in self._books and not (path.name in OWN_NAMES and path.parent in self._libraries):
            self._account.add(name, reason)


def _book_folders(path: Path) -> list[Path]:
    """The path itself if it is a book's folder, or else the books directly inside it."""
    if is_book(path):
        return [path]
    with suppress(InspectorError):
        return [path / name for name in sorted(folder_names(path)) if is_book(path / name)]
    return []
