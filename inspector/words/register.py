"""Which texts a corpus holds, and what each was made from, so that a recount extracts nothing."""

import hashlib
from pathlib import Path, PurePosixPath

import msgspec

from inspector import __version__
from inspector.files.folders import CORPUS_REGISTER
from inspector.files.writing import write_whole
from inspector.model.options import ExtractOptions
from inspector.model.settings import Settings, WordSettings
from inspector.model.source import Source
from inspector.model.versions import EXTRACTOR_VERSION
from inspector.words.results import CorpusEntry

TEXTS = "txt"


def read_register(folder: Path) -> list[CorpusEntry]:
    """Empty where there is none, or it is damaged. It can name no file outside the corpus's texts."""
    try:
        entries = msgspec.json.decode((folder / CORPUS_REGISTER).read_bytes(), type=list[CorpusEntry])
    except (OSError, msgspec.MsgspecError):
        return []
    names = [PurePosixPath(entry.file.replace("\\", "/")) for entry in entries if not entry.error]
    return entries if all(name.parts[:1] == (TEXTS,) and ".." not in name.parts for name in names) else []


def write_register(folder: Path, entries: list[CorpusEntry]) -> None:
    write_whole(folder / CORPUS_REGISTER, msgspec.json.encode(entries))


def reading_digest(source: Source, origin: str, options: ExtractOptions, settings: Settings) -> str:
    """A digest of all that could change the text. Empty where we cannot tell whether the file has changed."""
    if source.url:
        return ""
    try:
        status = source.path.stat()
    except OSError:
        return ""
    choices = msgspec.structs.replace(settings, words=WordSettings())
    state = __version__, EXTRACTOR_VERSION, origin, status.st_size, status.st_mtime_ns, options, choices
    return hashlib.sha256(repr(state).encode()).hexdigest()
