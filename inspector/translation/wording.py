"""Words strings and Messages in the reader's language. For English, no catalogue is loaded."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.translation.language import ENGLISH, language

if TYPE_CHECKING:
    from gettext import NullTranslations

    from inspector.model.report import Finding, Report

# Parameters of these names hold a sentence, perhaps the system's. Any other may be a user's text, and stays as it is.
SENTENCE_PARAMETERS = frozenset({"cause", "error", "problem", "reason", "why"})


def tr(template: str, /, **parameters: object) -> str:
    """A literal of the interface, with its `{fields}` filled in."""
    return _filled(template if language() == ENGLISH else _catalogue().gettext(template), parameters)


def tr_count(one: str, many: str, count: int, /, **parameters: object) -> str:
    """Like `tr`, in the form that suits the number, which is the field `{count}`."""
    if language() == ENGLISH:
        return _filled(one if count == 1 else many, {"count": count, **parameters})
    return _filled(_catalogue().ngettext(one, many, count), {"count": count, **parameters})


def translatable(template: str) -> str:
    """Marks a literal for the catalogue and returns it unchanged, for `tr` to be given later."""
    return template


def worded(said: Message | BaseException | str) -> str:
    """A Message, an error, or one of our own sentences that was kept in English. Never give it a user's text."""
    if language() == ENGLISH:
        return str(said)
    if isinstance(said, InspectorError):
        said = said.message
    if not isinstance(said, Message):
        return _sentence(str(said))
    return _sentence(str(said)) if said.code == "verbatim" else _message(said)


def message_of(finding: "Finding") -> str:
    return worded(finding.wording or finding.message)


def advice_of(finding: "Finding") -> str:
    return worded(finding.advice_wording or finding.advice)


def reason_of(report: "Report") -> str:
    return worded(report.reason_wording or report.reason)


def _message(message: Message) -> str:
    return _filled(_catalogue().pgettext(message.code, message.template), message.parameters)


def _sentence(english: str) -> str:
    from inspector.translation.recognise import recognised

    message = recognised(english, language())
    if message is None:
        return english
    return _message(message) if message.code else tr(message.template, **message.parameters)


def _filled(template: str, parameters: Mapping[str, object]) -> str:
    return template.format_map({name: _parameter(name, value) for name, value in parameters.items()})


def _parameter(name: str, value: object) -> object:
    if isinstance(value, list):
        return tr("; ").join(str(_parameter(name, each)) for each in value)
    if language() == ENGLISH:
        return str(value) if isinstance(value, Message) else value
    if name in SENTENCE_PARAMETERS and isinstance(value, Message | BaseException | str):
        return worded(value)
    return _message(value) if isinstance(value, Message) else value


def _catalogue() -> "NullTranslations":
    from inspector.translation.catalogue import catalogues

    return catalogues(language())[0]
