"""What the fork server imports, so that each new worker starts with it. Nothing else may import this."""

import gc
from importlib import import_module

gc.disable()  # importing makes no garbage; each worker turns it on again
# First, since conda's needs conda's C++ library, and PyMuPDF would load the system's older one in its place.
import_module("sqlite3")
for name in "pebble", "inspector.workers.coordinator", "inspector.pipeline.extract", "inspector.pipeline.render":
    import_module(name)
