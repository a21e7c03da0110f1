"""Tells a file that has gone from one that a listing could not see."""

import os
from functools import cache, lru_cache
from pathlib import Path

from inspector.model.messages import Message
from inspector.model.source import display_name, is_url
from inspector.workers.zip_folders import list_members


class Absences:
    def __init__(self) -> None:
        self._doubtful: set[Path] = set()
        self._is_there = cache(self._look_at)
        self._members_of = lru_cache(1)(_members_of)

    def has_gone(self, path: str) -> bool:
        """For a file that its source's listing lacked. A listing passes over hidden files."""
        if is_url(path) or os.path.lexists(path):
            return is_url(path)
        if bundle := next(filter(os.path.isfile, Path(path).parents), None):
            members = self._members_of(bundle)
            return members is not None and path[len(str(bundle)) + 1 :] not in members
        return self._is_there(Path(path).parent)

    def problems(self) -> list[str]:
        template = (
            "{folder}: empty, like an unmounted share, so its files keep their results; "
            "if they have gone for good, remove it"
        )
        return [str(Message.of("share-empty", template, folder=display_name(each))) for each in sorted(self._doubtful)]

    def _look_at(self, folder: Path) -> bool:
        """Whether the nearest folder that is left has anything in it. The mount point of a share is left empty."""
        try:
            with os.scandir(folder) as entries:
                if any(entries):
                    return True
        except FileNotFoundError:
            if folder != folder.parent and not folder.is_symlink():
                return self._is_there(folder.parent)
        except OSError:
            pass
        self._doubtful.add(folder)
        return False


def _members_of(bundle: Path) -> set[str] | None:
    """None if it cannot be opened as a ZIP file now."""
    members = list_members(bundle)
    return None if members is None else {member for _, member in members}
