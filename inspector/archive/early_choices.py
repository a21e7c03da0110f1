"""Choices about a file that is not archived yet. They wait in the library until it is."""

from pathlib import Path

import msgspec

from inspector.archive.edition_files import readable_json
from inspector.archive.manifest import Choices
from inspector.archive.tree import cannot_read
from inspector.files.folders import make_output_folder
from inspector.files.writing import write_whole
from inspector.model.errors import InspectorError

CHOICES = ".choices"


def early_choices(root: Path, sha256: str) -> Choices | None:
    try:
        return msgspec.json.decode(_file(root, sha256).read_bytes(), type=Choices)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, msgspec.DecodeError) as problem:
        raise InspectorError(cannot_read(_file(root, sha256), problem)) from None


def keep_early_choices(root: Path, sha256: str, choices: Choices) -> None:
    make_output_folder(root)
    write_whole(_file(root, sha256), readable_json(choices))


def forget_early_choices(root: Path, sha256: str) -> None:
    _file(root, sha256).unlink(missing_ok=True)


def _file(root: Path, sha256: str) -> Path:
    return root / CHOICES / f"{bytes.fromhex(sha256).hex()}.json"
