"""Makes the mended copy that a book may keep beside its original."""

from msgspec import Struct
from msgspec.structs import replace

from inspector.archive.manifest import Choices
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions
from inspector.model.repair import RepairOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Runner

NEEDS_NONE = Message.of("needs-no-mending", "it needs no mended copy")


class MendedCopy(Struct):
    data: bytes | None = None  # None where none is wanted, needed or to be had
    notes: list[Message] = []


def mended_copy(
    source: Source, runner: Runner, settings: Settings, choices: Choices, reading: ExtractOptions
) -> MendedCopy:
    """A copy that cannot be made is only a note: the book is archived all the same."""
    from inspector.mend.job import repair_document

    title = " ".join(filter(None, [choices.title_en, choices.title_zh]))
    options = RepairOptions(reading=reading, title=title, author=choices.author or "")
    try:
        mended = repair_document(source, runner, settings, options)
    except InspectorError as problem:
        return MendedCopy(None, [Message.of("no-mended-copy", "no mended copy: {why}", why=problem.message)])
    repair = mended.repair
    if mended.data is None:
        return MendedCopy(None, [repair.summary if repair.unmended else NEEDS_NONE, *repair.details])
    changes = Message.of("mended-copy-kept", "a mended copy is kept: {changes}", changes=repair.changes)
    return MendedCopy(mended.data, [changes, *replace(repair, changes=[]).details])
