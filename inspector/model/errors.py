"""Errors that users can meet. Each message is one line that names the cause."""

from inspector.model.diagnosis import Verdict
from inspector.model.messages import Message


class InspectorError(Exception):
    verdict = Verdict.FAILED  # of a file that meets this error
    exit_code = 1

    @property
    def message(self) -> Message:
        """Its first argument, where that is a Message."""
        return self.args[0] if self.args and isinstance(self.args[0], Message) else Message.verbatim(str(self))


class UsageError(InspectorError):
    """The command cannot run as it was given."""

    exit_code = 2


class UnreadableError(InspectorError):
    """The bytes could not be fetched. Another try may work."""


class WorkerError(InspectorError):
    """The process that read the file crashed, or ran out of time or memory."""


class LimitError(InspectorError):
    """The file is past a limit in the settings."""

    def __init__(self, what: Message | str, setting: str = "") -> None:
        template = "{what}; raise limits.{setting} in inspector.toml to read it"
        super().__init__(Message.of("past-limit", template, what=what, setting=setting) if setting else what)


class LockedError(InspectorError):
    verdict = Verdict.LOCKED


class CorruptError(InspectorError):
    verdict = Verdict.CORRUPT


class UnsupportedError(CorruptError):
    """The file is of a type that we do not read."""


def missing_extra(purpose: str) -> UsageError:
    template = '{purpose} needs the extra called scale: in the checkout, run pip install ".[scale]"'
    return UsageError(Message.of("missing-extra", template, purpose=purpose))
