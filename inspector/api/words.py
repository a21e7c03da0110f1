"""The words of a document or a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from inspector.document.counted_text import counted_text
from inspector.document.model import Block
from inspector.document.page_turns import page_at, plain_turns
from inspector.model.settings import Settings
from inspector.words.corpus_files import counted_part, text_of
from inspector.words.lists import keep_picked_stop_words, picked_stop_words
from inspector.words.register import read_register
from inspector.words.results import Context
from inspector.workers.sources import PathLike

if TYPE_CHECKING:
    from inspector.words.vocabulary import Vocabulary


def count_words(blocks: Iterable[Block], settings: Settings | None = None) -> Counter[str]:
    """The same words that a corpus counts."""
    text = "\n".join(map(counted_text, blocks))
    return Counter(_vocabulary(settings).words(text))


def word_in_context(blocks: Iterable[Block], word: str, settings: Settings | None = None) -> Iterator[Context]:
    """Each use of a word, with the page that it stands on."""
    vocabulary = _vocabulary(settings)
    for block in blocks:
        turns = plain_turns(block)
        for offset, context in vocabulary.uses(word, counted_text(block)):
            yield replace(context, page=page_at(offset, block.page, turns))


def corpus_contexts(folder: PathLike, word: str, settings: Settings | None = None) -> Iterator[Context]:
    """Each use of a word, with its document. Plain texts have no pages."""
    vocabulary = _vocabulary(settings)
    for entry in read_register(Path(folder)):
        for line in [] if entry.error else counted_part(text_of(Path(folder), entry), entry).splitlines():
            yield from (replace(context, source=entry.source) for _, context in vocabulary.uses(word, line))


def add_stop_word(word: str) -> None:
    """Leave a word out of every count that this user makes from now on."""
    keep_picked_stop_words([*picked_stop_words(), " ".join(word.split())])


def remove_stop_word(word: str) -> None:
    keep_picked_stop_words([picked for picked in picked_stop_words() if picked != word])


def _vocabulary(settings: Settings | None) -> "Vocabulary":
    from inspector.words.vocabulary import Vocabulary

    return Vocabulary((settings or Settings()).words)
