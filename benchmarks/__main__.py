"""Runs every benchmark, or the named ones: python -m benchmarks CORPUS [NAME...]"""

import pkgutil
import subprocess
import sys

import benchmarks

NOT_BENCHMARKS = {"__main__", "timing", "collection"}

if len(sys.argv) < 2:
    raise SystemExit(__doc__)
corpus, *names = sys.argv[1:]
failed = []
for name in names or sorted({module.name for module in pkgutil.iter_modules(benchmarks.__path__)} - NOT_BENCHMARKS):
    print(f"\n{name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", corpus]).returncode:
        failed.append(name)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
