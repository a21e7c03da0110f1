"""docx and HTML extraction beside markitdown, and how much of each expected article we find.

Each tool converts all of the corpus's files of one type in one process, and then the largest file alone, as a user
would on the command line. Start-up counts. The best of three runs is shown.

Word F1 compares the bags of words of our text and of NAME.expected.html. A Chinese or Japanese character is a word.
"""

import re
import sys
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

import lxml.html

import inspector
from benchmarks.timing import INSPECTOR, best_of, peer_python, show

WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
MARKITDOWN = """
import sys
from pathlib import Path
from markitdown import MarkItDown
converter = MarkItDown()
for number, path in enumerate(sys.argv[2:]):
    Path(sys.argv[1], f"peer{number}.md").write_text(converter.convert(path).markdown, "utf-8")
"""


def words(text: str) -> Counter[str]:
    return Counter(WORD.findall(unicodedata.normalize("NFKC", text).lower()))


def article_f1(expected: Path) -> float:
    truth = words(" ".join(map(str, lxml.html.fromstring(expected.read_text("utf-8")).itertext())))
    document = inspector.extract(expected.with_name(expected.name.replace(".expected", "")))
    found = words(" ".join(block.plain_text for block in document.blocks))
    return 2 * (truth & found).total() / (truth.total() + found.total())


def compare(label: str, files: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as out:
        costs = best_of(
            3,
            {
                "inspector": [*INSPECTOR, "extract", *files, "-o", out, "--jobs", "1"],
                "markitdown": [peer_python("markitdown[docx]"), "-c", MARKITDOWN, out, *files],
            },
        )
    ours, theirs = costs.values()
    print(label)
    show([*costs.items(), ("times as fast", f"{theirs.wall / ours.wall:.1f} wall, {theirs.cpu / ours.cpu:.1f} CPU")])


def main(corpus: Path) -> None:
    for suffix in "docx", "html":
        files = [path for path in sorted(corpus.rglob(f"*.{suffix}")) if path.is_file() and "expected" not in path.name]
        compare(f"{len(files)} {suffix} files", files)
        compare(f"the largest {suffix} file", [max(files, key=lambda path: path.stat().st_size)])
    print("word F1 of the article")
    show((path.name, f"{article_f1(path):.3f}") for path in sorted(corpus.rglob("*.expected.html")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
