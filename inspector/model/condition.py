"""What state a file is in."""

from collections.abc import Iterable

from inspector.model.codes import Code
from inspector.model.messages import Message


class Condition(Code):
    """From best to worst. Where several apply, the last wins."""

    SOUND = Message.of("sound", "sound")
    AT_RISK = Message.of("at_risk", "at risk")
    CONCEALING = Message.of("concealing", "concealing")
    ALTERED = Message.of("altered", "altered")
    DAMAGED = Message.of("damaged", "damaged")
    UNKNOWN = Message.of("unknown", "unknown")

    @property
    def rank(self) -> int:
        """0 for a sound file, and higher for a worse one."""
        return _RANKS[self]

    @property
    def meaning(self) -> Message:
        return _MEANINGS[self]


_RANKS = {condition: rank for rank, condition in enumerate(Condition)}
_MEANINGS = {
    Condition.SOUND: Message.of("means-sound", "No damage, alteration, concealment or risk was found."),
    Condition.AT_RISK: Message.of(
        "means-at-risk", "Whole today, but it depends on something outside it, or breaks a rule."
    ),
    Condition.CONCEALING: Message.of("means-concealing", "It holds words that somebody meant to hide."),
    Condition.ALTERED: Message.of("means-altered", "A signature is broken, or it was changed after signing."),
    Condition.DAMAGED: Message.of("means-damaged", "Content is lost or cannot be decoded."),
    Condition.UNKNOWN: Message.of("means-unknown", "It is locked, or the check failed."),
}


def worst(conditions: Iterable[Condition]) -> Condition:
    return max(conditions, key=_RANKS.__getitem__, default=Condition.SOUND)
