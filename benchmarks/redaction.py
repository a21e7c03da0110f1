"""Finding failed redactions, beside x-ray: python -m benchmarks.redaction CORPUS

The files are x-ray's own test documents (`xray-*.pdf` anywhere in the corpus). Each tool runs in a process of its
own, which opens every file and looks for covered text on every page. The figure is the CPU time of the best of five
passes, so neither pays for its imports. We also look for every other kind of hidden text in that time.

A finding of x-ray's counts as matched when we report the same words on the same page.
"""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.timing import pdfs_in, peer_python, show

PASSES = """
import json, sys, time
times = []
for _ in range(5):
    start = time.process_time()
    found = [[path, page, text] for path in sys.argv[1:] for page, text in find(path)]
    times.append(time.process_time() - start)
print(json.dumps([min(times), found]))
"""
THEIRS = """
import asyncio, xray
loop = asyncio.new_event_loop()
def find(path):
    pages = loop.run_until_complete(xray.inspect(path))
    return [(page, each["text"]) for page, found in pages.items() for each in found]
"""
OURS = """
import pymupdf
from inspector.pdf.visibility.hidden_text import take_hidden_words
from inspector.pdf.pages import read_page
def find(path):
    document = pymupdf.open(path)
    pages = [read_page(document, number) for number in range(1, document.page_count + 1)]
    return [(w.page, w.text) for page in pages for w in take_hidden_words(document, page) if w.reason.is_redaction]
"""


def run(python: str | Path, finder: str, files: list[Path]) -> tuple[float, list[tuple[str, int, str]]]:
    output = subprocess.run([python, "-c", finder + PASSES, *files], check=True, capture_output=True).stdout
    seconds, found = json.loads(output.splitlines()[-1])
    return seconds, [(path, page, "".join(text.split())) for path, page, text in found]


def main(corpus: Path) -> None:
    files = [path for path in pdfs_in(corpus) if path.name.startswith("xray-")]
    their_time, theirs = run(peer_python("x-ray==0.4.0"), THEIRS, files)
    our_time, ours = run(sys.executable, OURS, files)
    matched = sum(text in "".join(our[2] for our in ours if our[:2] == (path, page)) for path, page, text in theirs)
    show(
        [
            ("files", len(files)),
            ("x-ray", f"{their_time * 1000:.0f} ms CPU, {len(theirs)} found"),
            ("inspector", f"{our_time * 1000:.0f} ms CPU, {len(ours)} found"),
            ("x-ray's findings that we match", f"{matched} of {len(theirs)}"),
            ("x-ray's time over ours", f"{their_time / our_time:.1f}"),
        ]
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
