"""Chooses the reader's language."""

import os
import sys
from functools import cache

ENGLISH = "en"
# Each has a folder of catalogues beside this file.
TRANSLATED = ("zh",)


@cache
def language() -> str:
    """The first of the reader's languages that we have. It is settled once a process."""
    for name in _preferences():
        code = name.lower().replace("-", "_").partition(".")[0].partition("_")[0]
        if code == ENGLISH or code in TRANSLATED:
            return code
    return ENGLISH


def _preferences() -> list[str]:
    if chosen := os.environ.get("INSPECTOR_LANG"):
        return [chosen]
    name = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or _system_locale()
    if name.partition(".")[0] in ("C", "POSIX"):
        return []  # scripts set this to get English, so gettext lets it overrule LANGUAGE
    return [*os.environ.get("LANGUAGE", "").split(":"), name]


def _system_locale() -> str:
    """Windows keeps its display language outside the environment."""
    name = ""
    if sys.platform == "win32":
        import ctypes
        import locale

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return name
