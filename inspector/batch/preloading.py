"""What the fork server imports, so that each new worker starts with it. Nothing else may import this."""

import gc
from importlib import import_module

gc.disable()  # importing makes no garbage; each worker turns it on again
for name in "pebble", "inspector.batch.tasks", "inspector.pipeline.extracting", "inspector.pipeline.exporting":
    import_module(name)
