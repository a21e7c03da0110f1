"""Runs every benchmark, or the named ones: python -m benchmarks CORPUS [NAME...]"""

import subprocess
import sys
from pathlib import Path

if len(sys.argv) < 2:
    raise SystemExit(__doc__)
corpus, *names = sys.argv[1:]
modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
failed = []
for name in names or ["accuracy", *(module.stem for module in modules if "__main__" in module.read_text("utf-8"))]:
    print(f"\n{name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", corpus]).returncode:
        failed.append(name)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
