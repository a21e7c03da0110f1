"""Tells a file that has gone from one that a listing could not see."""

import os
from functools import cache
from pathlib import Path

from inspector.model.source import display_name, is_url


class Absences:
    def __init__(self) -> None:
        self._doubtful: set[Path] = set()
        self._is_there = cache(self._look_at)

    def has_gone(self, path: str) -> bool:
        """For a file that its source's listing lacked. A listing passes over hidden files and links to folders."""
        return is_url(path) or (not os.path.lexists(path) and self._is_there(Path(path).parent))

    def problems(self) -> list[str]:
        advice = "its files keep their results; if they have gone for good, remove it"
        return [f"{display_name(each)}: empty, like an unmounted share, so {advice}" for each in sorted(self._doubtful)]

    def _look_at(self, folder: Path) -> bool:
        """Whether the nearest folder that is left has anything in it. The mount point of a share is left empty."""
        try:
            with os.scandir(folder) as entries:
                if any(entries):
                    return True
        except NotADirectoryError:
            return False  # a ZIP file, which the listing of its folder does not open
        except FileNotFoundError:
            if folder != folder.parent and not folder.is_symlink():
                return self._is_there(folder.parent)
        except OSError:
            pass
        self._doubtful.add(folder)
        return False
