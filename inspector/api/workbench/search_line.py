"""Searching the library from one line of input."""

from collections.abc import Callable

from inspector.api.search import search
from inspector.api.workbench.bench import Workbench
from inspector.archive.search.hits import Results

ID_TERM = "id:"
MOST_HITS = 200


def search_library(bench: Workbench, line: str, within: str, on_indexing: Callable[[int, int], None]) -> Results:
    """`id:R213` keeps to that book, as does `within`."""
    words = line.split(" ")
    doc_ids = [within] if within else [word[len(ID_TERM) :] for word in words if word.lower().startswith(ID_TERM)]
    query = " ".join(word for word in words if not word.lower().startswith(ID_TERM))
    return search(query, bench.library.folder, doc_ids=filter(None, doc_ids), limit=MOST_HITS, on_indexing=on_indexing)
