"""Loads a language's compiled gettext catalogues."""

import gettext
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
# What stands between a context and its text in the key of a compiled catalogue.
CONTEXT_END = "\x04"


class Catalogue(gettext.GNUTranslations):
    _catalog: dict[str | tuple[str, int], str]

    def entries(self) -> dict[str, str]:
        """The translations by key, without those that have plural forms."""
        return {key: text for key, text in self._catalog.items() if key and isinstance(key, str)}


@cache
def catalogues(language: str) -> list[Catalogue]:
    """The first is the core's. It falls back on the others, and so answers for all."""
    loaded: list[Catalogue] = []
    for path in sorted((FOLDER / language).glob("*.mo"), key=lambda path: (path.stem != "core", path)):
        with path.open("rb") as file:
            loaded.append(Catalogue(file))
    for other in loaded[1:]:
        loaded[0].add_fallback(other)
    return loaded
