"""Questions for the person at the terminal."""

import sys

from inspector.formats.writers.terminal import printable
from inspector.translation import tr


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def agrees(question: str) -> bool:
    """No answer means no."""
    print(f"{printable(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not (can_ask() and answer):
        print(file=sys.stderr)  # no line end was echoed
    return answer.strip().lower() in ("y", "yes", tr("yes"))
