"""Archive Inspector: check PDFs, recover their text, and file them as an archive.

Names load on first use, so that importing this costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from inspector.api.public import *  # noqa: F403

__version__ = "0.1.0"

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # `from inspector import layout` asks here first, and must get the subpackage.
        if name.startswith("_") and name != "__all__":
            raise AttributeError(name)
        from importlib.util import find_spec

        if find_spec(f"{__name__}.{name}"):
            return import_module(f"{__name__}.{name}")
        public = import_module("inspector.api.public")
        if name != "__all__" and name not in public.__all__:
            raise AttributeError(f"module 'inspector' has no attribute {name!r}")
        return getattr(public, name)

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
