"""A folder of plain texts, with their words cut and counted."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from itertools import tee
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from inspector.api.renderer import Options, Renderer
from inspector.api.session import Passwords, Paths, as_passwords, as_paths
from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.formats.writers.exports import Format
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions, Method
from inspector.model.settings import Settings, WordSettings
from inspector.model.source import Source, display_name
from inspector.words.corpus_files import MERGED, WORD_FILES, write_merged, write_merged_and_words
from inspector.words.register import TEXTS, read_register, reading_digest, write_register
from inspector.words.results import Corpus, CorpusEntry
from inspector.workers.dispatch import Dispatcher
from inspector.workers.output_folder import OutputFolder
from inspector.workers.passed_over import PassedOver
from inspector.workers.scheduler import OnProgress
from inspector.workers.sources import PathLike, find_sources

if TYPE_CHECKING:
    from inspector.words.vocabulary import Vocabulary

NOT_REACHED = str(Message.of("run-interrupted", "the run was interrupted"))
Missing = tuple[Source, CorpusEntry, str]  # with the digest of how it is read


def build_corpus(
    paths: Paths,
    folder: PathLike,
    *,
    method: Method | str = Method.AUTO,
    ocr: bool = True,
    clean: bool = True,
    password: Passwords = (),
    settings: Settings | None = None,
    jobs: int | None = None,
    passed_over: PassedOver | None = None,
) -> Corpus:
    """Extract into `folder` whatever is new or has changed, then count all the words afresh."""
    sources = find_sources(as_paths(paths), as_passwords(password), DOCUMENT_SUFFIXES, [Path(folder)], passed_over)
    options = ExtractOptions(method=Method(method), ocr=ocr, clean=clean)
    return corpus_of_sources(sources, Path(folder), options, settings, jobs=jobs)


def corpus_of_sources(
    sources: Iterable[Source],
    folder: Path,
    options: Options = None,
    settings: Settings | None = None,
    *,
    jobs: int | None = None,
    workers: Dispatcher | None = None,
    on_progress: OnProgress | None = None,
    on_done: Callable[[Source], object] = lambda source: None,
) -> Corpus:
    renderer = Renderer(Format.TXT, options, settings, jobs, workers, on_progress)
    words = renderer.settings.words
    vocabulary = _vocabulary(words)  # first, so that a list which is missing stops us before the long part
    outputs = OutputFolder(folder)
    inputs = outputs.inputs_among(sources)
    _claim_files(outputs, words)
    entries, missing = _find_texts(inputs, outputs, renderer, on_done)
    # Counting goes on beside the workers, as far as the texts have come.
    with closing(_as_extracted(entries, missing, outputs, renderer, on_done)) as arriving:
        corpus = _count(outputs, arriving, vocabulary, words)
    return replace(corpus, extracted=sum(not entry.error for _, entry, _ in missing))


def recount(folder: PathLike, settings: Settings | None = None) -> Corpus:
    """Count the texts of a corpus again, with the dictionaries and stop words as they are now."""
    if not (entries := read_register(Path(folder))):
        raise UsageError(
            Message.of("no-corpus", "no corpus in {folder}: name the files to make one of", folder=display_name(folder))
        )
    words = (settings or Settings()).words
    outputs = OutputFolder(Path(folder))
    _claim_files(outputs, words)
    for entry in entries:
        if not entry.error and not (outputs.path / entry.file).is_file():
            entry.error = str(Message.of("corpus-text-gone", "its text, {file}, is gone", file=entry.file))
    return _count(outputs, entries, _vocabulary(words), words)


def _vocabulary(words: WordSettings) -> "Vocabulary | None":
    if not words.segment:
        return None
    from inspector.words.vocabulary import Vocabulary

    return Vocabulary(words)


def _claim_files(outputs: OutputFolder, words: WordSettings) -> None:
    for name in (MERGED, *WORD_FILES) if words.segment else (MERGED,):
        outputs.claim_for_batch(name)


def _find_texts(
    inputs: list[Source], outputs: OutputFolder, renderer: Renderer, on_done: Callable[[Source], object]
) -> tuple[list[CorpusEntry], list[Missing]]:
    """An entry for each input, and those that have no text from an earlier run."""
    earlier = {entry.read_as: entry for entry in read_register(outputs.path) if entry.read_as}
    entries, missing = [], []
    for source in inputs:
        digest = reading_digest(source, outputs.origin(source), renderer.options_of(source), renderer.settings)
        if (kept := earlier.get(digest)) and (outputs.path / kept.file).is_file():
            entries.append(replace(kept, source=source.name))
            outputs.reserve(PurePath(kept.file))
            on_done(source)
        else:
            entries.append(CorpusEntry(source.name, error=NOT_REACHED))
            missing.append((source, entries[-1], digest))
    return entries, missing


def _as_extracted(
    entries: list[CorpusEntry],
    missing: list[Missing],
    outputs: OutputFolder,
    renderer: Renderer,
    on_done: Callable[[Source], object],
) -> Generator[CorpusEntry, None, None]:
    """The entries in their order, each once it has its text or its error."""
    sources, waiting = [source for source, *_ in missing], deque(entries)
    names = [outputs.claim(source, PurePath(TEXTS, display_name(f"{source.relative}.txt"))) for source in sources]
    try:
        for outcome in renderer.render_into(outputs, sources, names):
            _, entry, digest = missing[outcome.index]
            entry.error = str(outcome.error or "")
            if rendered := outcome.value:
                entry.file, entry.read_as = names[outcome.index].as_posix(), digest
                entry.unread_pages, entry.notes, entry.warnings = (
                    rendered.unread_pages,
                    rendered.notes,
                    rendered.warnings,
                )
                entry.counted_lines = rendered.counted_lines
            on_done(outcome.source)
            while waiting and waiting[0].error != NOT_REACHED:
                yield waiting.popleft()
    finally:
        write_register(outputs.path, entries)  # after an interruption too, so that the next run goes on from here
    yield from waiting


def _count(
    outputs: OutputFolder, arriving: Iterable[CorpusEntry], vocabulary: "Vocabulary | None", words: WordSettings
) -> Corpus:
    to_count, to_list = tee(arriving)
    texts = (entry for entry in to_count if not entry.error)
    if vocabulary is None:
        write_merged(outputs, texts)
        for name in WORD_FILES:  # they would tell of other texts
            outputs.remove_for_batch(name)
        return Corpus(outputs.path, list(to_list))
    ranked = write_merged_and_words(outputs, texts, vocabulary, words.top)
    total = sum(count for _, count in ranked)
    return Corpus(outputs.path, list(to_list), top=ranked[: words.top], total_words=total, distinct_words=len(ranked))
