"""Puts a passage or a citation on the clipboard."""

import asyncio
from typing import Any, ClassVar

import pyperclip
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.open_book import BookRecord, Quotation
from inspector.archive.citations import citations
from inspector.archive.manifest import CatalogEntry, CitationStyle
from inspector.formats.writers.terminal import printable
from inspector.model.errors import InspectorError
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.dialogs.form import Choice, Form
from inspector.tui.styled import MUTED, WARN, paragraphs, styled
from inspector.tui.waiting import result_of
from inspector.tui.widgets.prose import Prose
from inspector.tui.wording.shelf import Books, Citing

# Laying out more would hold up the screen.
LONGEST_SHOWN = 20_000


class CopiedDialog(Dialog[None]):
    """Shows what was copied: a terminal never says whether it took it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "close", show=False)]

    def __init__(self, text: str, is_sure: bool, warning: str) -> None:
        super().__init__(Citing.COPIED if is_sure else Citing.SENT)
        self._text = Prose(styled(text if len(text) <= LONGEST_SHOWN else f"…{text[-LONGEST_SHOWN:]}"), id="copied")
        self._remarks = paragraphs(
            styled((warning, WARN)), None if is_sure else styled((Citing.IF_IGNORED, MUTED)), gap="\n"
        )

    def compose_body(self) -> ComposeResult:
        yield self._text
        if self._remarks:
            yield Prose(self._remarks, id="remark", can_focus=False)

    def on_mount(self) -> None:
        self._text.scroll_end(animate=False)  # where the citation is


async def copy_quotation(app: App[Any], quotation: Quotation) -> None:
    place = Citing.FILE_PAGES.format(pages=quotation.file_pages) if quotation.file_pages else ""
    place += Citing.CHAPTER.format(chapter=quotation.chapter) if quotation.chapter else ""
    text = f"{quotation.text}\n\n{quotation.citation} {place}".rstrip()
    await _copy(app, text, Citing.FROM_OCR if quotation.is_from_ocr else "")


async def cite(app: App[Any], bench: Workbench, books: list[CatalogEntry]) -> None:
    subject = books[0].title if len(books) == 1 else Books.total(len(books))
    form = Form(Citing.TITLE.format(subject=subject), [Choice("style", Citing.STYLE, Citing.STYLES)], Citing.INTRO)
    if not (answers := await app.push_screen_wait(form)):
        return
    records = (BookRecord.read(bench.books.folder, book.doc_id, book.edition) for book in books)
    try:
        works = await result_of(bench.ask(lambda _: [record.work() for record in records]))
    except InspectorError as problem:
        app.notify(worded(problem), severity="error")
    else:
        await _copy(app, citations(works, CitationStyle(answers["style"])))


async def _copy(app: App[Any], text: str, warning: str = "") -> None:
    """Both ways: only the terminal's reaches across SSH, and many terminals have none."""
    text = printable(text.rstrip("\n"), keep="\n\t")  # it may be pasted into a terminal
    app.copy_to_clipboard(text)
    app.push_screen(CopiedDialog(text, await asyncio.to_thread(_copy_in_system, text), warning))


def _copy_in_system(text: str) -> bool:
    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True
