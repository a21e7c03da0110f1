"""Orders a batch, so that files which may become one book are archived one after the other."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from inspector.archive.naming import safe_id
from inspector.files.content import content_of, forget_content
from inspector.files.names import folded
from inspector.language.names import parse_file_name
from inspector.model.errors import InspectorError
from inspector.model.settings import Settings
from inspector.model.source import Source


def size_of(source: Source, settings: Settings) -> int:
    """-1 for a file that cannot be read. Its job will name the cause."""
    with suppress(OSError, InspectorError):
        return len(content_of(source, settings.limits).data) if source.member else source.path.stat().st_size
    return -1


def rounds_of(sources: list[Source], sizes: list[int], doc_id: str | None, settings: Settings) -> Collection[list[int]]:
    """Places in `sources`. Each comes a round later than any earlier file with its ID or its content."""
    repeated = {size for size, times in Counter(sizes).items() if times > 1}
    rounds: dict[int, list[int]] = {}
    free_from: dict[str, int] = {}
    for index, (source, size) in enumerate(zip(sources, sizes, strict=True)):
        named = doc_id or safe_id(parse_file_name(source.file_name, settings.names.id_pattern).doc_id)
        keys = [folded(named)] if named else []
        if size in repeated:
            with suppress(InspectorError):
                keys.append(content_of(source, settings.limits).sha256)
        number = max((free_from.get(key, 0) for key in keys), default=0)
        free_from |= dict.fromkeys(keys, number + 1)
        rounds.setdefault(number, []).append(index)
    forget_content()
    return rounds.values()
