"""Takes out of a draft all that its reader is not shown, and proves that by reading the result."""

from collections import Counter, defaultdict
from typing import Any

from inspector.mend.plan import page_list
from inspector.model.errors import InspectorError
from inspector.model.hidden import Concealment
from inspector.model.messages import Message
from inspector.model.page import Page
from inspector.pdf.rewrite.catalog import remove_signatures
from inspector.pdf.rewrite.content_editor import ContentEditor
from inspector.pdf.rewrite.covered_pixels import erase, find_covered
from inspector.pdf.rewrite.draft import Draft
from inspector.pdf.rewrite.hidden_content import (
    DECLARED,
    annotated_areas,
    find_hidden,
    flatten_annotations,
    remove_hidden,
)
from inspector.pdf.rewrite.look import Allowance, forget_drawing
from inspector.pdf.rewrite.private_data import expose_content, find_traces, strip_private_data
from inspector.pdf.visibility.hidden_text import reveal_hidden_text
from inspector.text.secrets import Secrets

# Removing text can show more of it to be hidden, as when a covered line was painted twice.
MOST_ROUNDS = 3


def unproven(why: Message) -> InspectorError:
    return InspectorError(Message.of("not-sanitised", "no sanitised copy was written: {why}", why=why))


class Sanitiser:
    def __init__(self, draft: Draft, secrets: Secrets) -> None:
        self.allowances: dict[int, Allowance] = {}
        self.changes: list[Message] = []
        self._draft = draft
        self._secrets = secrets
        self._passages: dict[int, list[str]] = defaultdict(list)

    def clear_pages(self, hidden_pages: list[int]) -> None:
        scratch = self._draft.open_pages()
        for number in hidden_pages:
            found = reveal_hidden_text(scratch, number)
            self._passages[number] = [words.text for words in found if words.reason is not Concealment.DESCRIPTION]
        self.allowances |= {number: Allowance() for number in range(1, scratch.page_count + 1)}
        for number, boxes in annotated_areas(scratch).items():
            self.allowances[number].removed += boxes
        with self._draft.editing_objects() as pdf:
            remove_signatures(pdf, also_blank=True)
        with self._draft.editing_pages() as document:
            flatten_annotations(document)
        with self._draft.editing_objects() as pdf:
            expose_content(pdf, self._passages)
        pages = list(range(1, scratch.page_count + 1))
        shown: dict[int, Counter[str]] = {}
        cleared = set(filter(self._passages.get, self._passages))
        for count in range(MOST_ROUNDS):
            pages = self._remove_words(pages, shown, is_first=not count) if pages else []
            cleared.update(pages)
        if cleared:
            template = "removed hidden words and shapes (pages: {pages})"
            self.changes.append(Message.of("removed-hidden-words", template, pages=page_list(sorted(cleared))))
        self._erase_pixels()

    def clear_objects(self, pdf: Any) -> None:
        strip_private_data(pdf, self._secrets)

    def prove(self) -> None:
        """Raises unless a fresh reading of the draft finds nothing that was to go."""
        scratch = self._draft.open_pages()
        for number in range(1, scratch.page_count + 1):
            page, hidden, outlines = find_hidden(scratch, number)
            if page.problem:
                raise unproven(page.problem)
            if outlines or any(words.reason is not Concealment.DESCRIPTION for words in hidden):
                raise unproven(Message.of("still-hidden", "page {page} still hides something", page=number))
        if covered := next(find_covered(scratch), None):
            template = "a part of the image in object {object} is still hidden"
            raise unproven(Message.of("pixels-still-hidden", template, object=covered.images[0]))
        passages = [text for texts in self._passages.values() for text in texts]
        with self._draft.open_objects() as pdf:
            if trace := next(find_traces(pdf, self._secrets, passages), None):
                raise unproven(trace)

    def _remove_words(self, pages: list[int], shown: dict[int, Counter[str]], is_first: bool) -> list[int]:
        """Returns the pages that it changed. `shown` keeps the letters that each had in sight at first."""
        reading, found = self._draft.open_pages(), {}
        for number in pages:
            page, hidden, outlines = find_hidden(reading, number)
            if number in shown and shown[number] - _letters(page):
                template = "on page {page}, hidden words cannot be parted from visible ones"
                raise unproven(Message.of("hidden-entangled", template, page=number))
            if (hidden := [words for words in hidden if words.reason not in DECLARED]) or outlines:
                found[number] = hidden, outlines
                shown.setdefault(number, _letters(page))
                self._passages[number] += [words.text for words in hidden]
                self.allowances[number].removed += [words.box for words in hidden]
        forget_drawing()
        if not found and not is_first:
            return []
        with self._draft.editing_objects() as pdf:
            editor = ContentEditor(pdf, self._draft.open_pages())
            every_page = range(1, reading.page_count + 1)
            changed = [number for number in every_page if remove_hidden(editor, number, *found.get(number, ([], [])))]
            editor.forget_removed()
        return changed

    def _erase_pixels(self) -> None:
        if not (found := list(find_covered(self._draft.open_pages()))):
            return
        with self._draft.editing_pages() as document:
            for covered in found:
                erase(document, covered)
                for number, boxes in covered.places.items():
                    self.allowances[number].images += boxes
        template = "erased the covered or cropped parts of images ({count} in all)"
        self.changes.append(Message.of("erased-pixels", template, count=len(found)))


def _letters(page: Page) -> Counter[str]:
    return Counter(letter for line in page.lines if line.main.alpha for letter in line.text if letter.isalnum())
