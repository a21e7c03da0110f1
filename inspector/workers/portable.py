"""Pickles a task for a machine that may run another system, where our kind of path cannot be made."""

import io
import pickle
from pathlib import Path, PurePath
from typing import Any

from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name


def pack(value: object) -> bytes:
    """For `pickle.loads`, which raises UsageError if a file's or folder's path means nothing on that machine."""
    _PortablePickler(packed := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return packed.getvalue()


class _PortablePickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Path):
            return _local_path, (value.as_posix(), value.is_absolute())
        return (PurePath, (value.as_posix(),)) if isinstance(value, PurePath) else NotImplemented


def _local_path(text: str, was_absolute: bool) -> Path:
    """To Linux, `C:/books` would be a folder in the worker's working directory."""
    if was_absolute and not Path(text).is_absolute():
        template = "the cluster runs another system, and cannot reach {path}: use a bucket, or run the command there"
        raise UsageError(Message.of("path-of-other-system", template, path=display_name(text)))
    return Path(text)
