"""A document to read."""

import os
from pathlib import Path, PurePath

from msgspec import Struct


def display_name(path: str | os.PathLike[str]) -> str:
    """A path as valid Unicode: bytes that are not UTF-8 show as `\\xNN`."""
    return os.fspath(path).encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def is_url(path: str) -> bool:
    return path.startswith("s3://")


class Source(Struct, frozen=True):
    path: Path  # absolute, since workers have their own working directory
    name: str  # what reports call it: the path as it was given
    relative: PurePath  # its place below the folder that was given, for mirroring
    member: str = ""  # its name inside the ZIP file at `path`
    passwords: tuple[str, ...] = ()
    url: str = ""  # of an object in a bucket, which then has no `path` worth the name
    version: str = ""  # of that object, where a listing gave it
    data: bytes | None = None  # of a document that was unpacked from the portfolio at `path`
    style_sheets: tuple[tuple[str, bytes], ...] = ()  # that lay beside a web page when it was archived

    @classmethod
    def of(cls, path: str | os.PathLike[str], passwords: tuple[str, ...] = ()) -> "Source":
        if is_url(url := os.fspath(path)):
            return cls(Path(url), url, PurePath(url.rpartition("/")[2]), "", passwords, url)
        return cls(Path(path).absolute(), display_name(path), PurePath(Path(path).name), "", passwords)

    @property
    def file_name(self) -> str:
        return display_name(self.relative.name)

    def __repr__(self) -> str:
        return f"Source({self.name!r})"  # never the passwords
