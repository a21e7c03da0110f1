"""Reads a ZIP file like a folder, in place."""

import re
import zipfile
from pathlib import Path, PurePath

from inspector.files.text import decode
from inspector.formats.magic_bytes import NAME_IS_UTF8, ZIP_FILE, name_by_members

# A drive's colon, and whatever else Windows forbids in a name.
UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"|?*]')


def list_members(path: Path) -> list[tuple[PurePath, str]] | None:
    """Each file's place and its name in the ZIP file, in name order. None for any other kind of file."""
    try:
        with zipfile.ZipFile(path) as bundle:
            if name_by_members(bundle) != ZIP_FILE:
                return None
            names = _readable_names([member for member in bundle.infolist() if not member.is_dir()])
    except (OSError, zipfile.BadZipFile, ValueError, NotImplementedError):
        return None  # reading it as a document names the cause
    return sorted((_place(name), member) for member, name in names.items())


def _readable_names(members: list[zipfile.ZipInfo]) -> dict[str, str]:
    """Windows writes names in its own code page, which zipfile takes for 437. Together they tell which it was."""
    names = {member.filename: member.filename for member in members}
    unflagged = [member.filename for member in members if not member.flag_bits & NAME_IS_UTF8]
    legacy = [name for name in unflagged if not name.isascii() and "\n" not in name and _is_cp437(name)]
    if legacy:
        names.update(zip(legacy, decode("\n".join(legacy).encode("cp437")).split("\n"), strict=False))
    return names


def _is_cp437(name: str) -> bool:
    """From Python 3.12, zipfile prefers a Unicode name that is stored beside the legacy one."""
    return len(name.encode("cp437", "ignore")) == len(name)


def _place(name: str) -> PurePath:
    """Never absolute, and never above the folder that it is joined to."""
    parts = re.split(r"[/\\]", UNSAFE_IN_A_NAME.sub("_", name))
    return PurePath(*(part for part in parts if part.strip(". ")))
