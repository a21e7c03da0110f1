"""The account of what a batch found and did not read."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import PurePath

from inspector.model.codes import Code
from inspector.model.messages import Message
from inspector.model.source import display_name

# A folder may hold a million photographs. They are all counted, and this many of each kind are named.
MOST_NAMED = 5
MOST_KINDS_SHOWN = 15
IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".gif", ".webp", ".heic", ".jp2")


class Skip(Code):
    """Why something is not read, from the reason most worth knowing to the least."""

    BROKEN_LINK = Message.of("broken-link", "a link to nothing")
    DAMAGED_ZIP = Message.of("damaged-zip", "a ZIP file that cannot be opened")
    NESTED_ZIP = Message.of("nested-zip", "a ZIP file inside another: unpack the outer one")
    NO_PATH = Message.of("row-without-path", "a row with no path")
    PICTURE = Message.of("picture-not-a-page", "an image that is no page of print: name it to have it read")
    IMAGE = Message.of("image-not-read", "an image: name it to have it read, if it is a JPEG, PNG or TIFF")
    OUR_FOLDER = Message.of("our-folder", "our own output: name the folder to have it read")
    HIDDEN = Message.of("hidden-file", "hidden: name it to have it read")
    LINK_BACK = Message.of("link-back", "a link to a folder that is read already, or that holds the link")
    OTHER_TYPE = Message.of("other-type", "not a type that this command reads")


class PassedOver:
    """Give one to a batch, and it is filled as the folders are listed."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[Skip, str]] = Counter()  # by reason and, for other types, by suffix
        self.names: defaultdict[tuple[Skip, str], list[str]] = defaultdict(list)  # the first of each

    def __len__(self) -> int:
        return sum(list(self.counts.values()))  # another thread may be adding

    def add(self, name: str, reason: Skip) -> None:
        kind = reason, PurePath(name).suffix.lower() if reason is Skip.OTHER_TYPE else ""
        if self.counts[kind] < MOST_NAMED:
            self.names[kind].append(display_name(name))
        self.counts[kind] += 1

    def add_file(self, name: str) -> None:
        """A file that is not of the wanted types."""
        self.add(name, Skip.IMAGE if name.lower().endswith(IMAGE_SUFFIXES) else Skip.OTHER_TYPE)

    def lines(self) -> Iterator[Message]:
        """A heading, and a line for each kind. Nothing if nothing was passed over."""
        if not (counts := dict(self.counts)):
            return
        yield Message.of("passed-over", "{count:,} passed over:", count=sum(counts.values()))
        kinds = sorted(counts, key=lambda kind: (list(Skip).index(kind[0]), -counts[kind]))
        for kind in kinds[:MOST_KINDS_SHOWN]:
            names = Message.verbatim(", ".join(self.names[kind]))
            if (more := counts[kind] - MOST_NAMED) > 0:
                names = Message.of("list-and-more", "{first} and {count:,} more", first=names, count=more)
            yield Message.of("passed-over-kind", "  {names} ({reason})", names=names, reason=kind[0].message)
        if rest := sum(counts[kind] for kind in kinds[MOST_KINDS_SHOWN:]):
            yield Message.of("passed-over-rest", "  and {count:,} files of still other types", count=rest)
