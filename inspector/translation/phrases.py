"""Small phrases whose punctuation differs between languages."""

from collections.abc import Iterable

from inspector.model.messages import Message
from inspector.model.page_ranges import format_page_ranges
from inspector.translation.wording import tr


def about(name: str, problem: Message | BaseException | str) -> str:
    """What is said of a file or a book, after its name."""
    return tr("{name}: {problem}", name=name, problem=problem)


def commas(parts: Iterable[str]) -> str:
    """The parts that are not empty, between commas."""
    return tr(", ").join(filter(None, parts))


def on_pages(pages: list[int], most: int | None = None) -> str:
    """The pages in brackets, to follow a sentence. Empty if there are none."""
    return tr(" (p. {pages})", pages=format_page_ranges(pages, most)) if pages else ""
