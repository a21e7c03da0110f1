"""A folder of outputs. It replaces only what it wrote itself, for the same input, and nobody has changed since."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path, PurePath
from typing import BinaryIO

from inspector.files.folders import is_litter, make_output_folder
from inspector.files.names import folded
from inspector.files.writing import replacing, write_whole
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import Source, display_name
from inspector.workers.ledger import Ledger, digest_of, digest_of_file

WHOLE_BATCH = "batch"  # in place of an origin; in place of a content, it stands for any


class OutputFolder:
    def __init__(self, folder: Path) -> None:
        make_output_folder(folder)
        self.path = folder
        self._real = folder.resolve()
        self._claimed: set[str] = set()
        self._folders: dict[Path, tuple[Path, str]] = {}
        self._listings: dict[PurePath, dict[str, str]] = {}
        self._ledger = Ledger(folder)

    def inputs_among(self, sources: Iterable[Source]) -> list[Source]:
        """Each once, and without the files that an earlier run of this batch left among them."""
        by_origin: dict[str, Source] = {}
        for source in sources:
            by_origin.setdefault(self.origin(source), source)
        makers = {*by_origin, WHOLE_BATCH} if len(by_origin) > 1 else set()
        inputs = []
        for source in by_origin.values():
            path = self._locate(source.path.parent)[0] / source.path.name
            name = path.relative_to(self._real) if not source.url and path.is_relative_to(self._real) else None
            if name is None or makers.isdisjoint(self._origins_of(name)):
                inputs.append(source)
                if name:
                    self.reserve(name)
        return inputs

    def claim(self, source: Source, usual: PurePath) -> PurePath:
        """`a.md` if that is free; otherwise `a.docx.md`, `a.docx-2.md` and so on."""
        full = source.file_name
        others = (usual.with_name(f"{full}{f'-{n}' * (n > 1)}{usual.suffix}") for n in count(1))
        name = next(name for name in chain([usual], others) if self._is_free(name, self.origin(source)))
        self.reserve(name)
        return name

    def claim_assets(self, name: PurePath, source: Source | None) -> PurePath:
        """The folder for an output's images: `a.assets`, or `a-2.assets` if that holds another's or an edited file."""
        origin = self.origin(source) if source else WHOLE_BATCH
        for folder in (name.with_name(f"{name.stem}{f'-{n}' * (n > 1)}.assets") for n in count(1)):
            existing = self._existing(folder)
            if folded(folder.as_posix()) not in self._claimed and (
                not existing or (existing == folder.name and self._holds_only(folder, origin))
            ):
                break
        self.reserve(folder)
        return folder

    def clear_assets(self, folder: PurePath) -> None:
        """Removes what an earlier run left in a folder that `claim_assets` gave."""
        if self._existing(folder):
            shutil.rmtree(self.path / folder, ignore_errors=True)

    def reserve(self, name: PurePath) -> None:
        self._claimed.add(folded(name.as_posix()))

    def claim_for_batch(self, name: str) -> None:
        """Reserve a fixed name. Its file must be ours and unchanged, unless it is a table, which may be resaved."""
        path, shown = PurePath(name), display_name(self.path / name)
        if folded(name) in self._claimed or (self._existing(path) and not self._is_for_batch(name)):
            template = "{path} is in the way: move it, or choose another folder"
            raise UsageError(Message.of("output-in-the-way", template, path=shown))
        if self._existing(path) and WHOLE_BATCH not in self._origins_of(path):
            template = "{path} has been edited since it was written: move it, or choose another folder"
            raise UsageError(Message.of("output-edited", template, path=shown))
        self.reserve(path)

    def write(self, name: PurePath, source: Source | None, data: bytes) -> None:
        origin = self.origin(source) if source else WHOLE_BATCH
        self._ledger.record(name, origin, digest_of(data))  # first, so that a kill leaves no stranger
        write_whole(self.path / name, data)

    @contextmanager
    def writing_for_batch(self, name: str, is_table: bool = False) -> Iterator[BinaryIO]:
        """A table is made anew each time, since a spreadsheet changes it just by saving it."""
        with replacing(self.path / name) as file:
            yield file
            file.flush()
            self._ledger.record(PurePath(name), WHOLE_BATCH, WHOLE_BATCH if is_table else digest_of_file(file.name))

    def remove_for_batch(self, name: str) -> None:
        if WHOLE_BATCH in self._origins_of(PurePath(name)):
            (self.path / name).unlink(missing_ok=True)

    def origin(self, source: Source) -> str:
        """Relative to this folder, so that the two can be moved together."""
        _, place = self._locate(source.path.parent)
        return digest_of(os.fsencode(source.url or f"{place}/{source.path.name}\0{source.member}"))

    def _locate(self, folder: Path) -> tuple[Path, str]:
        """Its real path, and the way there from this folder. Many inputs share a folder, and resolving is slow."""
        if folder not in self._folders:
            real = Path(os.path.realpath(folder))
            self._folders[folder] = (
                real,
                os.path.relpath(real, self._real) if real.drive == self._real.drive else str(real),
            )
        return self._folders[folder]

    def _holds_only(self, folder: PurePath, origin: str) -> bool:
        """Whether it is a real folder, with only the unchanged files that we wrote for this origin."""
        path = self.path / folder
        files = (each for each in path.rglob("*") if not each.is_dir() and not is_litter(each.name))
        is_folder = path.is_dir() and not path.is_symlink()
        return is_folder and all(origin in self._origins_of(file.relative_to(self.path)) for file in files)

    def _is_free(self, name: PurePath, origin: str) -> bool:
        if folded(name.as_posix()) in self._claimed:
            return False
        existing = self._existing(name)
        return not existing or (existing == name.name and origin in self._origins_of(name))

    def _existing(self, name: PurePath) -> str:
        """What has this name already, in any case of letters."""
        if name.parent not in self._listings:
            try:
                self._listings[name.parent] = {folded(p.name): p.name for p in (self.path / name.parent).iterdir()}
            except OSError:
                self._listings[name.parent] = {}
        return self._listings[name.parent].get(folded(name.name), "")

    def _origins_of(self, name: PurePath) -> set[str]:
        """Of the file as it is now: none, if someone else wrote or changed it."""
        if not (entries := self._ledger.entries(name)) or not (now := digest_of_file(self.path / name)):
            return set()
        digested = {(origin, content) for origin, content in entries if content != WHOLE_BATCH}
        return {origin for origin, content in digested or entries if content in (now, WHOLE_BATCH)}

    def _is_for_batch(self, name: str) -> bool:
        return any(origin == WHOLE_BATCH for origin, _ in self._ledger.entries(PurePath(name)))
