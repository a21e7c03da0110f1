"""A bar chart in plain characters."""

from rich.cells import cell_len

from inspector.formats.writers.terminal import printable

EIGHTHS = " ▏▎▍▌▋▊▉"
LONGEST_LABEL = 24


def bar_chart(counts: list[tuple[str, int]], width: int) -> list[str]:
    labels = [printable(word if len(word) <= LONGEST_LABEL else word[: LONGEST_LABEL - 1] + "…") for word, _ in counts]
    label_width = max(map(cell_len, labels), default=0)
    most = max((count for _, count in counts), default=1)
    count_width = len(f"{most:,}")
    room = max(width - label_width - count_width - 4, 1)
    lines = []
    for label, (_, count) in zip(labels, counts, strict=True):
        whole, part = divmod(max(1, round(8 * room * count / most)), 8)
        padding = " " * (label_width - cell_len(label))
        lines.append(f"{label}{padding}  {count:>{count_width},}  {'█' * whole}{EIGHTHS[part]}".rstrip())
    return lines
