"""The guard that fails CI when accuracy falls."""

import importlib
import pkgutil

import pytest

import benchmarks
from benchmarks.accuracy.figures import Figure, read_floors, record_floors


@pytest.mark.parametrize(
    ("figure", "floor", "is_worse"),
    [
        (Figure("f1", 0.897, slack=0.002), 0.899, False),
        (Figure("f1", 0.896, slack=0.002), 0.899, True),
        (Figure("error", 0.020, is_error=True), 0.025, False),
        (Figure("error", 0.026, is_error=True), 0.025, True),
        (Figure("held", 45, 46), 46, True),
    ],
)
def test_a_figure_may_lose_only_its_slack(figure, floor, is_worse):
    assert figure.is_worse_than(floor) is is_worse


def test_recording_some_figures_keeps_the_other_floors(tmp_path):
    (path := tmp_path / "floors.toml").write_text("books-error = 0.025\ncases-held = 45\n")
    record_floors([Figure("cases-held", 46, 46), Figure("tables-f1", 0.998765)], path)
    assert read_floors(path) == {"books-error": 0.025, "cases-held": 46, "tables-f1": 0.9988}


def test_every_benchmark_still_imports():
    names = [module.name for module in pkgutil.walk_packages(benchmarks.__path__, "benchmarks.")]
    names.remove("benchmarks.__main__")
    assert all(importlib.import_module(name).__doc__ for name in names)
