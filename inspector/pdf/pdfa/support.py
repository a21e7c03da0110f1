"""Whether pikepdf has its PDF/A module, which the last release for Intel Macs and macOS 14 lacks."""

from importlib.util import find_spec

from inspector.model.errors import UsageError
from inspector.model.messages import Message


def has_pdfa_support() -> bool:
    return find_spec("pikepdf.pdfa") is not None


def require_pdfa_support() -> None:
    if not has_pdfa_support():
        template = "writing PDF/A needs pikepdf 10.21 or later, which has no wheel for Intel Macs or macOS 14"
        raise UsageError(Message.of("pdfa-needs-pikepdf", template))
