"""Collects what one validation finds."""

from collections.abc import Collection

import pikepdf

from inspector.model.conformance import Conformance, Violation
from inspector.model.messages import Message
from inspector.pdf.metadata import tidy
from inspector.pdf.pdfa.entries import Entry

# A requirement's clause in ISO 19005-1, and in parts 2 and 3. It is "" where that part has no such requirement.
Clauses = tuple[str, str]
MOST_PLACES = 20


class Review:
    def __init__(self, claim: str, pdf: pikepdf.Pdf) -> None:
        self.part = int(claim[0])
        self.level = claim[1:]
        self.pdf = pdf
        self.trailer = Entry(pdf.trailer)
        self.catalog = self.trailer["Root"]
        self.result = Conformance(claim)
        self.page: int | None = None  # the one in hand
        self.output_space = ""  # of the output intent's profile: RGB, CMYK or GRAY
        self._violations: dict[tuple[str, str, object], Violation] = {}

    def fail(self, clauses: Clauses, place: Entry | int | None, message: Message) -> None:
        if not (clause := clauses[self.part > 1]):
            return
        about = message.parameters.get("key")  # tells apart the requirements that share a message
        key = clause, message.code, about.code if isinstance(about, Message) else about
        if not (violation := self._violations.get(key)):
            parameters = {name: tidy(each) if type(each) is str else each for name, each in message.parameters.items()}
            violation = self._violations[key] = Violation(clause, Message(message.code, message.template, parameters))
            self.result.violations.append(violation)
        number = place.holder if isinstance(place, Entry) else place
        for places, new in (violation.objects, number), (violation.pages, self.page):
            if new and new not in places and len(places) < MOST_PLACES:
                places.append(new)

    def forbid(self, clauses: Clauses, owner: Entry, *keys: str) -> None:
        for key in keys:
            if owner[key]:
                self.fail(clauses, owner, Message.of("pdfa-forbidden-key", "/{key} is not allowed", key=key))

    def require(self, clauses: Clauses, owner: Entry, *keys: str) -> None:
        for key in keys:
            if not owner[key]:
                self.fail(clauses, owner, Message.of("pdfa-missing-key", "/{key} is missing", key=key))

    def refuse(self, clauses: Clauses, owner: Entry, key: str, value: object) -> None:
        shown = f"{value:g}" if isinstance(value, float) else str(value)
        self.fail(clauses, owner, Message.of("pdfa-bad-value", "/{key} may not be {value}", key=key, value=shown))

    def allow_names(self, clauses: Clauses, owner: Entry, key: str, allowed: Collection[str]) -> None:
        """The key may be absent."""
        if (value := owner[key]) and value.name not in allowed:
            self.refuse(clauses, owner, key, value.name or Message.of("what-it-is", "what it is"))

    def skip(self, what: Message) -> None:
        if what not in self.result.unchecked and len(self.result.unchecked) < MOST_PLACES:
            self.result.unchecked.append(what)
