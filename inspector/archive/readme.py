"""The library's README.md, which links to each book."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from inspector.archive.catalog import Catalog
from inspector.archive.manifest import CatalogEntry
from inspector.archive.tree import is_in_bag
from inspector.document.inline_markdown import escape_inline
from inspector.files.writing import write_whole
from inspector.model.errors import InspectorError

README = "README.md"
# The checksum tells whether somebody has edited the rest.
FIRST_LINE = "<!-- Made by archive-inspector, which leaves it alone once it is edited. {} -->\n"
COLUMNS = ("Title", "Author", "Year", "Pages", "Condition", "ID")


def update_readme(root: Path) -> None:
    """A person's own README stays, and one that cannot be written stops nothing."""
    with suppress(OSError, InspectorError):
        old = path.read_bytes() if (path := root / README).exists() else None
        if (old is not None and not _is_unedited(old)) or is_in_bag(root):
            return
        if not (books := Catalog(root).shelf):
            path.unlink(missing_ok=True)
        elif (new := _with_first_line(_page(books))) != old:
            write_whole(path, new)


def is_our_readme(path: Path) -> bool:
    """Whether we made this file, even if it has been edited since."""
    with suppress(OSError):
        return path.name == README and path.read_bytes().startswith(FIRST_LINE.partition("{")[0].encode())
    return False


def _is_unedited(data: bytes) -> bool:
    return _with_first_line(data.partition(b"\n")[2]) == data


def _with_first_line(page: bytes) -> bytes:
    return FIRST_LINE.format(hashlib.sha256(page).hexdigest()[:12]).encode() + page


def _page(books: list[CatalogEntry]) -> bytes:
    rows = [COLUMNS, ("---",) * len(COLUMNS), *map(_row, books)]
    return ("# Library\n\n" + "".join([f"| {' | '.join(row)} |\n" for row in rows])).encode()


def _row(book: CatalogEntry) -> tuple[str, ...]:
    title = _link(book.title, book.doc_id, book.first_chapter or book.raw)
    facts = book.short_author, book.year, str(book.pages or ""), str(book.condition.message) if book.condition else ""
    return title, *map(escape_inline, facts), _link(f"{book.doc_id} {book.edition}".strip(), book.doc_id, book.raw)


def _link(text: str, doc_id: str, path: str) -> str:
    """Letters of any script stay as they are, so that the page can be read as text."""
    address = re.sub(r"[^\w./-]", lambda sign: quote(sign[0]), f"{doc_id}/{path}")
    return f"[{escape_inline(text, in_brackets=True)}]({address})" if path else escape_inline(text)
