"""Reads `inspector.toml`."""

import os
import re
from pathlib import Path

import msgspec

from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.settings import Settings
from inspector.model.source import display_name

DEFAULT_FILE = Path("inspector.toml")


def load_settings(path: str | os.PathLike[str] | None = None) -> Settings:
    """From `path`; without one, from `inspector.toml` in the working directory if it is there."""
    if path is None and not DEFAULT_FILE.exists():
        return Settings()
    import tomllib

    from inspector.files.text import read_text

    file = Path(path or DEFAULT_FILE)
    try:
        settings = msgspec.convert(tomllib.loads(read_text(file)), Settings, strict=False)
        re.compile(settings.names.id_pattern)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as problem:
        raise UsageError(
            Message.of(
                "settings-invalid", "{file}: {cause}", file=display_name(file), cause=str(problem).replace("`$.", "`")
            )
        ) from None
    except re.error as problem:
        raise UsageError(
            Message.of(
                "id-pattern-invalid",
                "{file}: names.id_pattern is no regular expression: {cause}",
                file=display_name(file),
                cause=str(problem),
            )
        ) from None
    return settings
