"""Finds the running heads that only repeat a title from the body, so that nothing is lost with them."""

import re
from collections import Counter
from unicodedata import normalize

from inspector.layout.furniture.edge_rows import EdgeRow
from inspector.model.page import Page
from inspector.text.divisions import DIVISION

# A head names a section that began on its own page or, on alternating pages, up to this many before.
PAGES_BACK = 3
# In bytes. A title may be cut short in the head, or wrap in the body, so its opening is enough.
OPENING, SHORTEST = 14, 4
# In characters. A longer line is no title, and no head.
LONGEST_TITLE = 120
NO_LETTER = re.compile(r"[\W\d_]+")
APPENDIX_NUMBER = re.compile(r"[A-Z](?:\.\d+)*\.? ")


def mark_echoes(rows: list[EdgeRow], pages: list[Page]) -> None:
    """Sets `is_echoed` on the first row to have each wording, which speaks for the later ones."""
    by_number = {page.number: page for page in pages}
    titles: dict[int, list[tuple[str, float, float]]] = {}
    seen: set[tuple[str, int]] = set()
    rows = [row for row in rows if row.is_apart and row.is_in_margin and not row.side[0]]
    counts = Counter([row.parts[0].text for row in rows])
    for row in rows:
        is_set_as_head = not row.rank and (row.is_small or (row.side[1] and len(row.parts) > 1))
        if (
            not is_set_as_head and counts[row.parts[0].text] == 1
        ):  # most such rows are the body's, and the search is dear
            continue
        for part in row.parts:
            if len(part.text) > LONGEST_TITLE or (part.text, round(row.depth)) in seen:
                continue
            seen.add((part.text, round(row.depth)))
            if len((key := _key(part.text)).encode()) < SHORTEST:
                continue
            for number in range(row.page, row.page - PAGES_BACK - 1, -1):
                if (page := by_number.get(number)) and not part.is_echoed:
                    if number not in titles:
                        titles[number] = _titles(page)
                    part.is_echoed = _holds(titles[number], key, row, page.height)


def _holds(titles: list[tuple[str, float, float]], key: str, row: EdgeRow, height: float) -> bool:
    return any(
        title == key and size >= row.size and (baseline if row.side[1] else height - baseline) > row.depth + row.size
        for title, size, baseline in titles
    )


def _titles(page: Page) -> list[tuple[str, float, float]]:
    return [(_key(line.text), line.main.size, line.main.baseline) for line in page.lines]


def _key(text: str) -> str:
    """The opening letters of a title, without its number."""
    text = normalize("NFKC", text[: 4 * OPENING]).strip()
    label = DIVISION.match(text) or APPENDIX_NUMBER.match(text)
    title = NO_LETTER.sub("", text[label.end() :] if label else text)
    return (title or text[: label.end() if label else 0]).lower().encode()[:OPENING].decode(errors="ignore")
