"""Comparing two rows, or two revisions of one, with a person's corrections of each."""

from pathlib import Path
from typing import NamedTuple, Self

from inspector.api.compare import Revisions, compare_sources
from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.api.workbench.tasks import Task
from inspector.comparison.results import Comparison
from inspector.files.writing import write_whole
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name


class Pair(NamedTuple):
    old: Entry
    new: Entry
    revisions: Revisions = None, None
    is_exact: bool = False

    def swapped(self) -> Self:
        return self._replace(old=self.new, new=self.old, revisions=(self.revisions[1], self.revisions[0]))


def compare(bench: Workbench, pair: Pair) -> Task[Comparison]:
    return bench.ask(
        lambda task: compare_sources(
            bench.source_of(pair.old),
            bench.source_of(pair.new),
            bench.settings,
            revisions=pair.revisions,
            readings=(bench.choices_of(pair.old).extract_options(), bench.choices_of(pair.new).extract_options()),
            exact=pair.is_exact,
            workers=task.workers,
            on_progress=task.on_progress,
        )
    )


def revision_in(text: str, count: int) -> int | None:
    """None for the latest."""
    if not (text.isdecimal() and len(text) <= len(str(count)) and 1 <= int(text) <= count):
        raise UsageError(Message.of("revision-out-of-range", "give a revision from 1 to {count}", count=count))
    return None if int(text) == count else int(text)


def new_page_path(name: str) -> Path:
    path = Path(name).expanduser()
    path = path if path.suffix.lower() in (".html", ".htm") else Path(f"{path}.html")
    if path.exists():
        raise UsageError(Message.of("name-taken", "{path} exists: choose another name", path=display_name(path)))
    return path


def save_page(comparison: Comparison, path: Path) -> None:
    from inspector.comparison.html_view import comparison_html

    write_whole(path, comparison_html(comparison))
