"""Words strings and Messages in the reader's language. For English, no catalogue is loaded."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING

from inspector.model.codes import Code
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.translation.language import ENGLISH, language

if TYPE_CHECKING:
    from gettext import NullTranslations

    from inspector.model.report import Finding, Report

# A string under one of these names is our English or the system's. Any other may be a user's, and stays as it is.
WORDED_PARAMETERS = frozenset(
    {"cause", "cipher", "error", "fault", "format", "problem", "purpose", "reason", "type", "what", "why"}
)


def tr(template: str, /, **parameters: object) -> str:
    """A literal of the interface, with its `{fields}` filled in."""
    return _filled(translated(template), parameters)


def tr_count(one: str, many: str, count: int, /, **parameters: object) -> str:
    """Like `tr`, in the form that suits the number, which is the field `{count}`."""
    if language() == ENGLISH:
        return _filled(one if count == 1 else many, {"count": count, **parameters})
    return _filled(_catalogue().ngettext(one, many, count), {"count": count, **parameters})


def translatable(template: str) -> str:
    """Marks a literal for the catalogue and returns it unchanged, for `tr` to be given later."""
    return template


def translated(english: str, context: str = "") -> str:
    """The catalogue's entry for exactly this text, with no fields filled in, or else the text."""
    if language() == ENGLISH or not english:
        return english
    return _catalogue().pgettext(context, english) if context else _catalogue().gettext(english)


def phrase(template: str, sense: str = "app") -> str:
    """One of the app's literals, with its `{fields}` still to be filled. `sense` parts two that are spelled alike."""
    return translated(template, sense)


def worded(said: Message | BaseException | str) -> str:
    """A Message, an error, an enum's member, or a sentence of ours that was kept in English. Never a user's text."""
    if isinstance(said, Code):
        said = said.message
    if language() == ENGLISH:
        return str(said)
    if isinstance(said, StrEnum):
        return translated(said.value, type(said).__name__)
    if isinstance(said, InspectorError):
        said = said.message
    if not isinstance(said, Message):
        return _sentence(str(said))
    return _sentence(str(said)) if said.code == "verbatim" else _message(said)


def message_of(finding: "Finding") -> str:
    return worded(finding.wording or finding.message)


def advice_of(finding: "Finding") -> str:
    """Stored advice that its rule has reworded since has no translation, so the rule's present advice is given."""
    advice = worded(finding.advice_wording or finding.advice)
    if language() == ENGLISH or not advice or advice != finding.advice or finding.advice_wording:
        return advice
    from inspector.diagnosis.rules import installed_rules

    rule = installed_rules().get(finding.rule)
    return translated(rule.advice) if rule and translated(rule.advice) != rule.advice else advice


def reason_of(report: "Report") -> str:
    return worded(report.reason_wording or report.reason)


def _message(message: Message) -> str:
    return _filled(translated(message.template, message.code), message.parameters)


def _sentence(english: str) -> str:
    from inspector.translation.recognise import recognised

    message = recognised(english, language())
    return _message(message) if message else english


def _filled(template: str, parameters: Mapping[str, object]) -> str:
    values = {name: _parameter(name, value) for name, value in parameters.items()}
    if language() != ENGLISH:
        from inspector.translation.spacing import spaced_for

        for name, value in parameters.items():
            if _is_ours(name, value):
                template = spaced_for(template, name, str(values[name]))
    return template.format_map(values)


def _is_ours(name: str, value: object) -> bool:
    if isinstance(value, Message):
        return name in WORDED_PARAMETERS or value.code not in ("verbatim", "list", "list-and-more")
    return isinstance(value, list) or (name in WORDED_PARAMETERS and isinstance(value, BaseException | str))


def _parameter(name: str, value: object) -> object:
    if isinstance(value, list):
        return tr("; ").join(str(_parameter(name, each)) for each in value)
    if name in WORDED_PARAMETERS and isinstance(value, Message | BaseException | str):
        return worded(value)
    return _message(value) if isinstance(value, Message) else value


def _catalogue() -> "NullTranslations":
    from inspector.translation.catalogue import catalogues

    return catalogues(language())[0]
