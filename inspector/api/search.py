"""Full-text search of a library."""

from collections.abc import Collection, Iterable
from os import PathLike
from pathlib import Path

from inspector.archive import tree
from inspector.archive.library_folder import require_library
from inspector.archive.search.hits import Results
from inspector.archive.search.index import Index, OnIndexing
from inspector.archive.search.index_file import with_index
from inspector.archive.search.query import parse_query


def search(
    query: str,
    library: str | PathLike[str] = "book_library",
    *,
    doc_ids: str | Iterable[str] = (),
    limit: int = 20,
    partial: bool = True,
    excluded: Collection[str] = (),
    read_only: bool = False,
    on_indexing: OnIndexing | None = None,
) -> Results:
    """The passages that hold every word and quoted phrase of the query, best first.

    Where none does, and for a question, `partial` allows those that hold the most of its words. `excluded` names books
    to leave out, and `read_only` keeps the index in the cache folder.

    Books that are new or have changed are indexed first; `on_indexing(done, total)` is called before each.
    """
    root, parsed = Path(library), parse_query(query)
    require_library(root)
    books = {tree.existing_folder(root, doc_id).name for doc_id in ([doc_ids] if isinstance(doc_ids, str) else doc_ids)}

    def run(index: Index) -> Results:
        index.follow_tree(on_indexing)
        return index.search(parsed, books, excluded, limit, partial)

    return with_index(root, run, read_only)
