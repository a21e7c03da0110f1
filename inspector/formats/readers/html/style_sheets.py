"""Gathers a page's style sheets in the order of the cascade, with those that it links to and imports."""

import posixpath
import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import unquote

import tinycss2
from lxml.etree import _Element as Element
from tinycss2.bytes import decode_stylesheet_bytes

from inspector.formats.readers.html.media import holds_on_screen

# Gives the bytes at a path that starts from the page's folder, or None.
Fetch = Callable[[str], bytes | None]

REMOTE = re.compile(r"[a-z][a-z\d+.-]*:|//", re.IGNORECASE)
# Sheets that import each other many times over would multiply without end.
MOST_LINKED = 100


def local_path(address: str, folder: str = "") -> str:
    """The file that an address names, seen from `folder`. Empty for one on the web, or in the same file."""
    path = re.split("[?#]", address.strip(), maxsplit=1)[0]
    if not path or REMOTE.match(path):
        return ""
    return posixpath.normpath(posixpath.join(folder, unquote(path).replace("\\", "/")))


class StyleSheets:
    def __init__(self, page: Element, fetch: Fetch | None) -> None:
        self.texts: list[str] = []
        self.linked = 0  # how many of them were fetched
        self.missing: list[str] = []  # the addresses of those that could not be had
        self._fetch = fetch
        for element in page.iter("style", "link"):
            is_inert = next(element.iterancestors("noscript", "template"), None) is not None
            if is_inert or not holds_on_screen(element.get("media", "")):
                continue
            if element.tag == "style":
                self._add(element.text or "", ())
            elif _is_sheet_link(element):
                self._follow(element.get("href", ""), ())

    def _add(self, text: str, way: tuple[str, ...]) -> None:
        """`way` has the paths of the sheets that led here, and lastly its own."""
        for address, condition in _imports(text) if "@import" in text.lower() else ():
            if re.search("layer|supports", condition):
                self.missing.append(address)
            elif holds_on_screen(condition):
                self._follow(address, way)
        self.texts.append(text)

    def _follow(self, address: str, way: tuple[str, ...]) -> None:
        path = local_path(address, posixpath.dirname(way[-1]) if way else "")
        if path in way:
            return
        data = self._fetch(path) if path and self._fetch and self.linked < MOST_LINKED else None
        if data is None:
            self.missing.append(address)
        else:
            self.linked += 1
            self._add(decode_stylesheet_bytes(data)[0], (*way, path))


def _is_sheet_link(link: Element) -> bool:
    relations = link.get("rel", "").lower().split()
    is_on = "alternate" not in relations and link.get("disabled") is None
    return "stylesheet" in relations and is_on and "css" in link.get("type", "css").lower()


@lru_cache(maxsize=32)
def _imports(text: str) -> list[tuple[str, str]]:
    """The address of each, and the condition after it."""
    found = []
    for rule in tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            break  # browsers ignore any that come later
        if rule.type == "at-rule" and rule.lower_at_keyword == "import":
            tokens = [token for token in rule.prelude if token.type != "whitespace"]
            named = [each for token in tokens[:1] for each in getattr(token, "arguments", [token])]
            if address := next((token.value for token in named if token.type in ("string", "url")), ""):
                found.append((address, " ".join([token.serialize() for token in tokens[1:]]).lower()))
    return found
