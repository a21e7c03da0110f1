"""Refuses an export that would give away hidden or protected words, unless the person has agreed."""

from contextlib import suppress
from pathlib import Path

import msgspec

from inspector.archive.commit import some
from inspector.archive.file_names import Paths
from inspector.archive.manifest import Edition, HiddenTextError, ProtectedTextError
from inspector.archive.tree import checked_bytes, read_manifest
from inspector.model.errors import InspectorError
from inspector.model.messages import Message


def require_consent(folders: list[Path], with_raw: bool, allow_hidden_text: bool, allow_clear_text: bool) -> None:
    hiding: dict[str, None] = {}
    unexamined: dict[str, None] = {}
    protected: dict[str, None] = {}
    for folder in folders:
        for edition in read_manifest(folder).editions:
            takes_raw = with_raw and bool(edition.raw)
            if takes_raw and edition.hides_text:
                hiding[folder.name] = None
            # That version masked no titles or bookmarks, and did not look into earlier revisions.
            elif edition.may_leak or (edition.extractor_version == 1 and takes_raw and _is_revised(folder, edition)):
                unexamined[folder.name] = None
            if edition.is_protected and not edition.is_bytes_only:
                protected[folder.name] = None
    if hiding and not allow_hidden_text:
        template = "anyone could read redacted or hidden text in the original of {books}"
        raise HiddenTextError(
            Message.of("original-hides-text", template, books=some(list(hiding))),
            Message.of("allow-hidden-text", "export with --no-raw, or agree with --allow-hidden-text"),
        )
    if unexamined and not allow_hidden_text:
        template = "an older version archived {books}, and may have left redacted or hidden words in reach"
        raise HiddenTextError(
            Message.of("stale-may-leak", template, books=some(list(unexamined))),
            Message.of("rebuild-or-allow", "archive the library again first, or agree with --allow-hidden-text"),
        )
    if protected and not allow_clear_text:
        template = "the original of {books} is password-protected, and its text would leave in the clear"
        raise ProtectedTextError(
            Message.of("export-is-protected", template, books=some(list(protected))),
            Message.of("allow-clear-text", "agree with --allow-clear-text"),
        )


def _is_revised(folder: Path, edition: Edition) -> bool:
    with suppress(InspectorError):  # the export itself names a damaged report
        report = msgspec.json.decode(checked_bytes(folder, edition, Paths(folder.name, edition.label).report))
        return bool(report["facts"]["forensics"]["revisions"])
    return False
