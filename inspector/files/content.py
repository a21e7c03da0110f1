"""A source's bytes, fetched once and shared by every step that runs in this process."""

import hashlib
import io
import mmap
import os
import stat
import weakref
import zlib
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, BinaryIO, cast

from inspector.files.buckets import IS_A_FOLDER, download
from inspector.files.folders import OUTPUT_MARK
from inspector.model.errors import CorruptError, LimitError, LockedError, UnreadableError
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits
from inspector.model.source import Source

if TYPE_CHECKING:
    from zipfile import ZipFile

# Larger files are mapped, so that memory does not grow with a scan's size.
LARGEST_IN_MEMORY = 32 * MEGABYTE
ZIP_ENCRYPTED = 1
OPEN_FILES_PIN_FOLDERS = os.name == "nt"


class Content:
    def __init__(self, data: bytes | mmap.mmap, file: IO[bytes] | None = None) -> None:
        self.data = data
        self._file = file  # the one that is mapped
        if file:
            weakref.finalize(self, file.close)

    def stream(self) -> BinaryIO:
        """For a library that wants a file. Streams of one large file share their position."""
        if self._file is None:
            return io.BytesIO(self.data)
        self._file.seek(0)
        return cast(BinaryIO, self._file)

    @cached_property
    def sha256(self) -> str:
        digest, view = hashlib.sha256(), memoryview(self.data)
        for start in range(0, len(view), LARGEST_IN_MEMORY):
            digest.update(view[start : start + LARGEST_IN_MEMORY])
            self.page_out()
        return digest.hexdigest()

    def page_out(self) -> None:
        """Let go of the parts of a mapped file that have been read."""
        if isinstance(self.data, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
            self.data.madvise(mmap.MADV_DONTNEED)


def content_of(source: Source, limits: Limits) -> Content:
    try:
        return _fetch(source, stamp_of(source), limits)
    except OSError as problem:
        raise unreadable(problem) from None


def stamp_of(source: Source) -> tuple[int, ...]:
    """Differs once the file has been changed or replaced."""
    if source.url:
        return ()
    try:
        status = source.path.stat()
    except OSError as problem:
        raise unreadable(problem) from None
    if not stat.S_ISREG(status.st_mode):
        if not stat.S_ISDIR(status.st_mode):
            raise UnreadableError(Message.of("is-a-device", "cannot be read: it is a pipe or a device, not a file"))
        if not os.access(source.path, os.R_OK | os.X_OK):
            raise UnreadableError(Message.of("folder-forbidden", "the folder cannot be listed: Permission denied"))
        raise UnreadableError(IS_A_FOLDER)
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def modified_at(source: Source) -> datetime | None:
    """The file's time or, without a zone, that of a ZIP file's member. None where there is none to be had."""
    from zipfile import BadZipFile

    try:
        if source.member:
            return datetime(*_open_zip(source.path, stamp_of(source)).getinfo(source.member).date_time)
        return None if source.url else datetime.fromtimestamp(source.path.stat().st_mtime, UTC)
    except (OSError, ValueError, OverflowError, KeyError, BadZipFile, UnreadableError):
        return None


def unreadable(problem: OSError) -> UnreadableError:
    return UnreadableError(
        Message.of("cannot-be-read", "cannot be read: {cause}", cause=str(problem.strerror or problem))
    )


def forget_content() -> None:
    _fetch.cache_clear()


@lru_cache(maxsize=1)
def _fetch(source: Source, stamp: tuple[int, ...], limits: Limits) -> Content:
    if source.data is not None:
        return Content(source.data)
    if source.member:
        return Content(_unzip(source, stamp, limits))
    file = download(source.url, limits) if source.url else source.path.open("rb")
    size = os.fstat(file.fileno()).st_size
    if LARGEST_IN_MEMORY < size <= limits.file_mb * MEGABYTE:
        if OPEN_FILES_PIN_FOLDERS and not source.url and _is_in_our_folder(source.path):
            file = _temporary_copy(file)
        return Content(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), file)
    with file:
        limits.check_file_size(size)
        return Content(file.read())


def _is_in_our_folder(path: Path) -> bool:
    """Such as a book's, which is renamed with each change, while any worker may still hold its original."""
    return any((folder / OUTPUT_MARK).exists() for folder in path.parents)


def _temporary_copy(file: IO[bytes]) -> IO[bytes]:
    import shutil
    import tempfile

    with file:
        shutil.copyfileobj(file, copy := tempfile.TemporaryFile())  # noqa: SIM115 (its Content closes it)
    copy.flush()
    return copy


@lru_cache(maxsize=1)
def _open_zip(path: Path, _stamp: tuple[int, ...]) -> "ZipFile":
    """Kept open, or every member would cost a reading of the whole directory."""
    from zipfile import ZipFile

    return ZipFile(path)


def _unzip(source: Source, stamp: tuple[int, ...], limits: Limits) -> bytes:
    from zipfile import BadZipFile

    try:
        bundle = _open_zip(source.path, stamp)
        member = bundle.getinfo(source.member)
        if member.flag_bits & ZIP_ENCRYPTED:
            raise LockedError(Message.of("zip-encrypted", "the ZIP file is encrypted: unpack it first"))
        if member.file_size > limits.decompressed_mb * MEGABYTE:
            raise LimitError(
                Message.of(
                    "zip-member-too-large", "it unpacks to over {megabytes} MB", megabytes=limits.decompressed_mb
                ),
                "decompressed_mb",
            )
        with bundle.open(member) as file:
            return file.read(member.file_size)
    except (BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError) as problem:
        raise CorruptError(
            Message.of("zip-member-damaged", "cannot be unpacked from its ZIP file: {cause}", cause=str(problem))
        ) from None
