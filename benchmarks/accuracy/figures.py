"""A measured figure, and the floors that figures may not fall below."""

import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

FLOORS = Path(__file__).with_name("floors.toml")
FLOORS_HEADER = "# Written by `python -m benchmarks.accuracy CORPUS --record`.\n"
# Library versions move a mean over many documents by less than this.
SHARE_SLACK = 0.002
# OCR's arithmetic differs between processors, which can change the outcome for one file.
OCR_SLACK = 1

Convert = Callable[[list[Path]], dict[Path, str]]  # PDFs to Markdown


class Figure(NamedTuple):
    name: str
    value: float
    out_of: int | None = None
    is_error: bool = False  # lower is better
    slack: float = 0

    def is_worse_than(self, floor: float) -> bool:
        loss = self.value - floor if self.is_error else floor - self.value
        return round(loss, 4) > self.slack

    def __str__(self) -> str:
        return f"{self.value:.3f}" if self.out_of is None else f"{self.value} of {self.out_of}"


class Score(NamedTuple):
    figures: list[Figure]
    misses: list[str]


def read_floors(path: Path = FLOORS) -> dict[str, float]:
    return tomllib.loads(path.read_text("utf-8"))


def record_floors(figures: Iterable[Figure], path: Path = FLOORS) -> None:
    """Figures that were not measured keep their floors."""
    floors = read_floors(path) | {figure.name: round(figure.value, 4) for figure in figures}
    path.write_text(FLOORS_HEADER + "".join(f"{name} = {floors[name]}\n" for name in sorted(floors)), "utf-8")
