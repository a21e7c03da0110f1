"""Archive Inspector: check PDFs, recover their text, and file them as an archive.

The public names are listed in `__init__.pyi`. Each loads on first use.
"""

import sys
from types import ModuleType

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        # Importing the packages `triage` and `forensics` must not replace the functions of those names.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
