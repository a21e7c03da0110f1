"""Names a job without importing it, so that a process which only hands out work loads no PDF library."""

from importlib import import_module
from typing import Any

from inspector.model.source import Source
from inspector.pipeline.runner import Runner


class NamedJob:
    """Calls `module:function` as `function(source, runner, *arguments)`."""

    def __init__(self, name: str, *arguments: Any) -> None:
        self._name = name
        self._arguments = arguments

    def __call__(self, source: Source, runner: Runner) -> Any:
        module, _, function = self._name.partition(":")
        return getattr(import_module(module), function)(source, runner, *self._arguments)
