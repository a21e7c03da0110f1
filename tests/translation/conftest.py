import os

import pytest

from inspector.translation import language


@pytest.fixture
def in_chinese(monkeypatch):
    """Within this process."""
    monkeypatch.setenv("INSPECTOR_LANG", "zh")
    language.cache_clear()
    yield
    language.cache_clear()


@pytest.fixture
def chinese_cli(cli):
    def run(*arguments, **options):
        return cli(*arguments, env=os.environ | {"INSPECTOR_LANG": "zh", "COLUMNS": "80"}, **options)

    return run
