"""The requirements on output intents, ICC profiles and colour spaces."""

from inspector.model.messages import Message
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.objects import LIMITS, check_utf8
from inspector.pdf.pdfa.review import Clauses, Review

INTENT: Clauses = ("6.2.2", "6.2.3")
DEVICE_SPACES = {
    "DeviceGray": "Gray", "DeviceRGB": "RGB", "DeviceCMYK": "CMYK", "G": "Gray", "RGB": "RGB", "CMYK": "CMYK",
}  # fmt: skip
COMPONENTS = {"GRAY": 1, "RGB": 3, "Lab": 3, "CMYK": 4}
PROCESS_COLORANTS = {"Cyan", "Magenta", "Yellow", "Black", "None"}
# In part 1, and in the later parts.
LATEST_PROFILE_VERSION = 2, 4
MOST_COLORANTS = 8, 32
DEEPEST = 8


def check_output_intents(review: Review) -> None:
    """Also sets `review.output_space`."""
    intents = review.catalog["OutputIntents"].elements()
    profiles = [profile for intent in intents if (profile := intent["DestOutputProfile"])]
    if len({profile.number for profile in profiles}) > 1:
        review.fail(INTENT, profiles[1], Message.of("pdfa-two-intents", "the output intents have different profiles"))
    for intent in intents:
        if intent["S"].name == "GTS_PDFX":
            review.forbid(("", "6.2.3"), intent, "DestOutputProfileRef")
        if (profile := intent["DestOutputProfile"]).is_stream:
            space = _check_profile(review, INTENT, profile, ("prtr", "mntr"), ("GRAY", "RGB", "CMYK"))
            if intent["S"].name == "GTS_PDFA1":
                review.output_space = space


class ColourSpaces:
    """Checks each colour space that is used."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._profiles: set[int] = set()
        self._separations: dict[bytes, tuple[object, object]] = {}

    def check(self, space: Entry, resources: Entry, depth: int = 0) -> Entry:
        """Returns the space that is in force, after names and defaults are looked up."""
        if depth > DEEPEST:
            return space
        family, *parameters = space.one_or_many() or [space]
        parameters += [Entry(None)] * 4
        if device := DEVICE_SPACES.get(family.name):
            return self.check_device(device, resources, space, depth)
        match family.name:
            case "ICCBased" if parameters[0].number not in self._profiles:
                self._profiles.add(parameters[0].number)
                classes = "prtr", "mntr", "scnr", "spac"
                _check_profile(self._review, ("6.2.3.2", "6.2.4.2"), parameters[0], classes, tuple(COMPONENTS))
            case "Indexed" | "I" | "Pattern":
                self.check(parameters[0], resources, depth + 1)
            case "Separation":
                self._check_separation(space, *parameters[:3])
                self.check(parameters[1], resources, depth + 1)
            case "DeviceN":
                for colorant in self._check_colorants(space, parameters[0].elements(), parameters[3]):
                    self.check(colorant, resources, depth + 1)
                self.check(parameters[1], resources, depth + 1)
            case _ if defined := resources["ColorSpace"].named(space.raw):
                return self.check(defined, resources, depth + 1)
        return space

    def check_device(self, device: str, resources: Entry, place: Entry, depth: int = 0) -> Entry:
        """`device` is Gray, RGB or CMYK."""
        if default := resources[f"ColorSpace/Default{device}"]:
            return self.check(default, Entry(None), depth + 1)
        if not self._review.output_space or device not in ("Gray", self._review.output_space):
            template = "Device{key} is used with no output intent to say what its colours are"
            self._review.fail(("6.2.3.3", "6.2.4.3"), place, Message.of("pdfa-device-colour", template, key=device))
        return Entry(None)

    def _check_separation(self, space: Entry, colorant: Entry, alternate: Entry, tint: Entry) -> None:
        check_utf8(self._review, colorant)
        definition = _meaning(alternate), _meaning(tint)
        if self._separations.setdefault(colorant.name_bytes, definition) != definition:
            message = Message.of("pdfa-separations", "the colorant {name} is defined in two ways", name=colorant.name)
            self._review.fail(("", "6.2.4.4"), space, message)

    def _check_colorants(self, space: Entry, names: list[Entry], attributes: Entry) -> list[Entry]:
        review = self._review
        if len(names) > MOST_COLORANTS[review.part > 1]:
            review.fail(LIMITS, space, Message.of("pdfa-colorants", "a colour space has too many colorants"))
        process = PROCESS_COLORANTS | {each.name for each in attributes["Process/Components"].elements()}
        for name in names:
            check_utf8(review, name)
            if name.name not in process and not attributes["Colorants"].named(name.raw):
                message = Message.of("pdfa-colorant", "the spot colour {name} is not defined", name=name.name)
                review.fail(("", "6.2.4.4"), space, message)
        return list(attributes["Colorants"].entries().values())


def is_icc_cmyk(space: Entry) -> bool:
    parts = space.elements()
    return len(parts) > 1 and parts[0].name == "ICCBased" and parts[1]["N"].real == COMPONENTS["CMYK"]


def _check_profile(
    review: Review, clauses: Clauses, profile: Entry, classes: tuple[str, ...], spaces: tuple[str, ...]
) -> str:
    """Returns its colour space."""
    header = profile.data()[:20].ljust(20, b"\0")
    kind, space = header[12:16].decode("latin-1"), header[16:20].decode("latin-1").strip()
    if kind not in classes or space not in spaces or header[8] > LATEST_PROFILE_VERSION[review.part > 1]:
        template = "an ICC profile of version {version}, class {kind} and space {space} is not allowed here"
        review.fail(clauses, profile, Message.of("pdfa-profile", template, version=header[8], kind=kind, space=space))
    elif profile["N"].real != COMPONENTS[space]:
        review.fail(("6.2.3.2", ""), profile, Message.of("pdfa-profile-n", "/N does not match the ICC profile"))
    return space


def _meaning(entry: Entry, depth: int = 0) -> object:
    """A value that is equal for objects that differ only in their numbers or their compression."""
    if depth > DEEPEST:
        return None
    if entry.is_dictionary:
        stored = ("Length", "Filter", "DecodeParms")
        values = {key: _meaning(each, depth + 1) for key, each in entry.entries().items() if key not in stored}
        return values, entry.data()
    return [_meaning(each, depth + 1) for each in entry.elements()] or entry.name or entry.real
