"""Other tools that turn PDFs into Markdown, each with OCR, images and links off, which is its fastest."""

import subprocess
import tempfile
from pathlib import Path

from benchmarks.timing import Command, peer_python

PEERS = {
    "liteparse": """
from liteparse import LiteParse
parser = LiteParse(ocr_enabled=False, output_format="markdown", quiet=True, image_mode="off", extract_links=False)
def convert(path): return parser.parse(path).text
""",
    "pdf-inspector": """
from pdf_inspector import process_pdf
def convert(path): return process_pdf(path).markdown or ""
""",
    "pymupdf4llm": """
import os; os.environ["ORT_DISABLE_TELEMETRY"] = "1"
from pymupdf4llm import to_markdown
def convert(path): return to_markdown(path, use_ocr=False, header=False, footer=False)
""",
}
# A peer's failure is a result: the file scores zero.
CONVERT_ALL = """
import pathlib, sys
for index, path in enumerate(sys.argv[2:]):
    try: text = convert(path)
    except Exception as problem: text = ""; print(f"{path}: {problem!r}", file=sys.stderr)
    pathlib.Path(sys.argv[1], f"peer{index}.md").write_text(text, encoding="utf-8", errors="replace")
"""


def peer_command(name: str, pdfs: list[Path], folder: str) -> Command:
    return [peer_python(name), "-c", PEERS[name] + CONVERT_ALL, folder, *pdfs]


def convert_with(name: str, pdfs: list[Path]) -> dict[Path, str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(peer_command(name, pdfs, folder), check=True, stdout=subprocess.DEVNULL)
        return {pdf: Path(folder, f"peer{index}.md").read_text("utf-8") for index, pdf in enumerate(pdfs)}
