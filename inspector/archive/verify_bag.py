"""Checks a BagIt bag, as a folder or a ZIP file, against its manifests."""

import hashlib
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote

from inspector.archive.fixity import Fault, Problem, Verification
from inspector.archive.tree import LITTER, cannot_read
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message

Files = dict[str, Callable[[], IO[bytes]]]

DECLARATION = "bagit.txt"
MANIFEST = re.compile(r"(tag)?manifest-(md5|sha1|sha256|sha512)\.txt")
ENTRY = re.compile(r"([0-9a-fA-F]+)[ \t]+\*?(?:\./)?(.+)")
ESCAPE = re.compile(r"%(?:0A|0D|25)", re.IGNORECASE)
READ_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError)
UNLISTED = Message.of("not-in-bag-manifest", "the bag's manifest does not list it")


def is_bag(path: Path) -> bool:
    """A ZIP file is taken for one. A folder is one even if it has lost its declaration."""
    if path.is_file():
        return path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)
    return (path / DECLARATION).exists() or ((path / "data").is_dir() and any(path.glob("*manifest-*.txt")))


def verify_bag(path: Path) -> list[Verification]:
    """One result for each folder of the payload. The one with no ID has the bag's other files."""
    results = {"": Verification("", 0, [])}
    with _files(path) as files:
        for name, problem in _judged(files):
            folder, _, inner = name.removeprefix("data/").partition("/")
            doc_id = folder if inner and name.startswith("data/") else ""
            result = results.setdefault(doc_id, Verification(doc_id, 0, []))
            result.files += 1
            if problem:
                message = UNLISTED if problem is Fault.INCONSISTENT else None
                result.problems.append(Problem(problem, inner if doc_id else name, str(message or ""), message))
    return list(results.values())


def _judged(files: Files) -> Iterator[tuple[str, Fault | None]]:
    """Each file that the bag has or should have, and what is wrong with it."""
    expected: dict[str, dict[str, str]] = {DECLARATION: {}}
    manifests = list(filter(None, map(MANIFEST.fullmatch, files)))
    if all(manifest[1] for manifest in manifests):
        expected["manifest-sha256.txt"] = {}
    faults = {}
    for manifest in manifests:
        try:
            for name, digest in _entries(files[manifest[0]]):
                expected.setdefault(name, {})[manifest[2]] = digest
        except (*READ_ERRORS, ValueError):
            faults[manifest[0]] = Fault.UNREADABLE
    for name in sorted(expected.keys() | files.keys()):
        if name not in files:
            yield name, Fault.MISSING
        elif name in expected or name in faults:
            yield name, faults.get(name) or _compared(files[name], expected[name])
        elif name.startswith("data/"):
            yield name, Fault.EXTRA if PurePosixPath(name).name in LITTER else Fault.INCONSISTENT


def _entries(opener: Callable[[], IO[bytes]]) -> Iterator[tuple[str, str]]:
    """Raises ValueError at a line that is no entry."""
    with opener() as file:
        for line in filter(None, (data.decode("utf-8-sig").rstrip("\r\n") for data in file)):
            if not (entry := ENTRY.fullmatch(line)):
                raise ValueError(line)
            yield _composed(ESCAPE.sub(lambda escape: unquote(escape[0]), entry[2])), entry[1].lower()


def _compared(opener: Callable[[], IO[bytes]], digests: dict[str, str]) -> Fault | None:
    try:
        for algorithm, digest in digests.items():
            with opener() as file:
                if hashlib.file_digest(file, algorithm).hexdigest() != digest:  # type: ignore[call-overload]
                    return Fault.CHANGED
    except READ_ERRORS:
        return Fault.UNREADABLE
    return None


@contextmanager
def _files(path: Path) -> Iterator[Files]:
    """A manifest may come from anyone, so only files that were found in the bag are ever opened."""
    if path.is_dir():
        found = (Path(parent, name) for parent, _, names in os.walk(path) for name in names)
        plain = (file for file in found if file.is_file() and not file.is_symlink())
        yield {_composed(file.relative_to(path).as_posix()): partial(_open, file) for file in plain}
        return
    try:
        bundle = zipfile.ZipFile(path)
    except READ_ERRORS as problem:
        raise InspectorError(cannot_read(path, problem)) from None
    with bundle:
        members = {_composed(member.filename): member for member in bundle.infolist() if not member.is_dir()}
        top = _top_folder(members)
        yield {name.removeprefix(top): partial(bundle.open, member) for name, member in members.items()}


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _top_folder(names: Collection[str]) -> str:
    tags = [name for name in names if (last := name.rpartition("/")[2]) == DECLARATION or MANIFEST.fullmatch(last)]
    if not tags:
        raise UsageError(Message.of("not-a-bag", "that ZIP file holds no BagIt bag"))
    return "".join(min(tags, key=lambda name: name.count("/")).rpartition("/")[:2])


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
