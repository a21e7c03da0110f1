import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from inspector.cli import options
from inspector.cli.output import Meter, emit, say
from inspector.formats.writers.terminal import printable
from inspector.model.messages import Message
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges
from inspector.translation import commas, tr

if TYPE_CHECKING:
    from inspector.archive.search.hits import Gap, Hit

MOST_GAPS = 10


def register(app: typer.Typer) -> None:
    app.command()(search)


def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help='Words, "quoted phrases" or a question.')],
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    doc_ids: Annotated[list[str] | None, typer.Option("--id", metavar="ID", help="Only this book. Repeatable.")] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, max=1_000_000, help="The most hits to show.")] = 20,
    exact: Annotated[bool, typer.Option("--exact", help="Give no partial matches.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Find passages in the library, by book, chapter and page.

    \b
    Examples:
      inspector search 内核
      inspector search '"winter diary" harbour' --id R213
      inspector search 什么是实体对齐
      inspector search c++ --json
    """
    from inspector.api.search import search as search_library
    from inspector.formats.writers.json_lines import json_line

    with Meter("indexing", None) as meter:

        def on_indexing(done: int, total: int) -> None:
            meter.total = total
            meter.advance(int(done > 0))

        results = search_library(
            " ".join(query), library, doc_ids=doc_ids or (), limit=limit, partial=not exact, on_indexing=on_indexing
        )
    for hit in results.hits:
        if as_json:
            emit(json_line(hit) + b"\n")
        else:
            typer.echo(f"{_styled(printable(_citation(hit)), bold=True)}\n  {_highlighted(hit)}\n")
    if not results.hits:
        say(tr("no passage matches"))
    elif results.is_partial:
        say(Message.of("partial-match", "a partial match: not every hit has all of the words (--exact asks for that)"))
    elif len(results.hits) == limit:
        say(tr("these are the best {count}: --limit shows more", count=limit))
    for gap in results.unsearchable[:MOST_GAPS]:
        say(_gap(gap))
    if more := results.unsearchable[MOST_GAPS:]:
        say(tr("also with unsearchable pages: {books}", books=commas(dict.fromkeys(gap.doc_id for gap in more))))


def _citation(hit: "Hit") -> str:
    if hit.page is None:
        place = hit.section if hit.section != hit.chapter_title else ""
    else:
        template = "p. {page} (printed {printed})" if hit.printed_page else "p. {page}"
        place = tr(template, page=hit.page, printed=hit.printed_page)
    return "  ".join(filter(None, [_book(hit), hit.chapter_title, place, tr("(reader's note)") * hit.is_comment]))


def _book(found: "Hit | Gap") -> str:
    return " ".join(filter(None, [found.doc_id, found.edition and f"[{found.edition}]", found.title]))


def _highlighted(hit: "Hit") -> str:
    pieces: list[str] = []
    end = 0
    for start, stop in hit.matches:
        match = printable(hit.snippet[start:stop])
        pieces += printable(hit.snippet[end:start]), _styled(match, reverse=True) if _has_styles() else f"«{match}»"
        end = stop
    return "".join(pieces) + printable(hit.snippet[end:])


def _gap(gap: "Gap") -> str:
    if gap.problem:
        return tr("{book} cannot be searched: {problem}", book=_book(gap), problem=gap.problem)
    pages = format_page_ranges(gap.pages, MOST_PAGE_RANGES)
    return tr("{book} has unsearchable pages, left unread: {pages}", book=_book(gap), pages=pages)


def _has_styles() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def _styled(text: str, bold: bool | None = None, reverse: bool | None = None) -> str:
    return typer.style(text, bold=bold, reverse=reverse) if _has_styles() else text
