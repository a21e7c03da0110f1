"""Searching the library from one line of input, and the way from a hit to its file."""

from collections.abc import Callable

from inspector.api.search import search
from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.archive.search.hits import Hit, Results
from inspector.model.source import Source

ID_TERM = "id:"
MOST_HITS = 200


def search_library(bench: Workbench, line: str, on_indexing: Callable[[int, int], None]) -> Results:
    """`id:R213` keeps to that book."""
    words = line.split(" ")
    doc_ids = [word[len(ID_TERM) :] for word in words if word.lower().startswith(ID_TERM)]
    query = " ".join(word for word in words if not word.lower().startswith(ID_TERM))
    return search(query, bench.library.folder, doc_ids=filter(None, doc_ids), limit=MOST_HITS, on_indexing=on_indexing)


def entry_of(bench: Workbench, hit: Hit) -> Entry:
    """The library's own copy, which is there wherever the first has gone."""
    entry = Entry.of(Source.of(bench.library.original(hit.doc_id, hit.edition)), bench.settings.names.id_pattern)
    hashes = {
        held.sha256 for held in bench.holdings.values() if (held.doc_id, held.edition) == (hit.doc_id, hit.edition)
    }
    entry.label(hit.doc_id, hit.title)
    return next((listed for listed in bench.listing.entries if listed.sha256 in hashes and not listed.store), entry)
