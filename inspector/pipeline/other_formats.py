"""The step that reads a file which is not a PDF."""

from inspector.model.document import Document
from inspector.model.errors import CorruptError, UnsupportedError
from inspector.model.options import ExtractOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Parcel
from inspector.pipeline.survey import Identity


def read_other_format(
    source: Source, settings: Settings, identity: Identity, options: ExtractOptions
) -> Parcel[Document]:
    if not identity.size:
        raise CorruptError("the file is empty")
    raise UnsupportedError(f"cannot read this type of file: {identity.format}")
