"""Writes a BagIt bag (RFC 8493), as a folder or a ZIP file, whole or not at all."""

import hashlib
import os
import re
import shutil
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from pathlib import Path
from typing import IO

from inspector import __version__
from inspector.files.names import safe_stem
from inspector.files.writing import draft_beside, flush_all, patiently, replacing, unwritable
from inspector.formats.registry import FORMATS
from inspector.formats.writers.terminal import printable
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name
from inspector.text.titles import plain_line

Opener = Callable[[str], AbstractContextManager[IO[bytes]]]
ALREADY_COMPRESSED = tuple(suffix for format in FORMATS.values() if format.is_binary for suffix in format.suffixes)
BagInfo = list[tuple[str, str]]  # a label may repeat
LABEL = re.compile(r"[^\s:](?:[^:\r\n]*[^\s:])?")
OUR_LABELS = ("bag-software-agent", "bagging-date", "payload-oxum")


class Bag:
    def __init__(self, opener: Opener) -> None:
        self._open = opener
        self.checksums: dict[str, str] = {}
        self.size = 0
        self._tags: dict[str, str] = {}

    def add(self, path: str, parts: Iterable[bytes]) -> str:
        """Puts a file in the payload, and returns its SHA-256."""
        digest = hashlib.sha256()
        with self._open(f"data/{path}") as file:
            for part in parts:
                file.write(part)
                digest.update(part)
                self.size += len(part)
        self.checksums[f"data/{path}"] = digest.hexdigest()
        return digest.hexdigest()

    def add_tag(self, path: str, data: bytes) -> None:
        """Writes a file about the payload, outside it."""
        with self._open(path) as file:
            file.write(data)
        self._tags[path] = hashlib.sha256(data).hexdigest()

    def close(self, info: BagInfo) -> None:
        fields = [
            *info,
            ("Bag-Software-Agent", f"archive-inspector {__version__}"),
            ("Bagging-Date", str(date.today())),
            ("Payload-Oxum", f"{self.size}.{len(self.checksums)}"),
        ]
        self.add_tag("bagit.txt", b"BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n")
        self.add_tag(
            "bag-info.txt", "".join([f"{label}: {printable(plain_line(value))}\n" for label, value in fields]).encode()
        )
        self.add_tag("manifest-sha256.txt", _manifest(self.checksums).encode())
        self.add_tag("tagmanifest-sha256.txt", _manifest(self._tags).encode())


@contextmanager
def new_bag(target: Path, info: BagInfo) -> Iterator[Bag]:
    for label, _ in info:
        if not LABEL.fullmatch(label) or not label.isprintable() or label.lower() in OUR_LABELS:
            template = "{label} cannot be a field of bag-info.txt: use one such as Source-Organization"
            raise UsageError(Message.of("bad-bag-label", template, label=repr(label)))
    is_zip = target.suffix.lower() == ".zip"
    if os.path.lexists(target) and (is_zip or not target.is_dir() or any(target.iterdir())):
        raise UsageError(
            Message.of(
                "bag-exists",
                "{path} already exists: choose another name, or delete it first",
                path=display_name(target),
            )
        )
    with (_zip_file if is_zip else _folder)(target) as opener:
        yield (bag := Bag(opener))
        bag.close(info)


@contextmanager
def _zip_file(target: Path) -> Iterator[Opener]:
    with replacing(target, durable=True) as file, zipfile.ZipFile(file, "w") as bundle:

        def opener(path: str) -> IO[bytes]:
            member = zipfile.ZipInfo(f"{safe_stem(target.stem, 'bag')}/{path}", time.localtime()[:6])
            member.compress_type = zipfile.ZIP_STORED if path.endswith(ALREADY_COMPRESSED) else zipfile.ZIP_DEFLATED
            member.external_attr = 0o100644 << 16
            return bundle.open(member, "w", force_zip64=not path.endswith(".md"))

        yield opener


@contextmanager
def _folder(target: Path) -> Iterator[Opener]:
    draft = draft_beside(target)

    def opener(path: str) -> IO[bytes]:
        (draft / path).parent.mkdir(parents=True, exist_ok=True)
        return (draft / path).open("xb")

    try:
        yield opener
        flush_all([draft, *draft.rglob("*")])
        if target.exists():
            target.rmdir()
        patiently(lambda: draft.rename(target))
    except OSError as problem:
        raise unwritable(target, problem) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _manifest(checksums: dict[str, str]) -> str:
    return "".join(f"{digest}  {path}\n" for path, digest in checksums.items())
