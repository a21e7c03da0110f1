"""Scores the finding `pdfa-claim-false` on files of veraPDF's corpus.

Each file breaks one clause of PDF/A or sits just inside it, and its name says which. Nothing but this scorer may read
the name, or the outline in which each file describes itself.
"""

from pathlib import Path

from benchmarks.accuracy import product
from benchmarks.accuracy.figures import Figure, Score


def score(folder: Path) -> Score:
    pdfs = sorted(folder.glob("*.pdf"))
    flagged = {
        pdf.name
        for pdf, report in product.check(pdfs).items()
        if any(finding["rule"] == "pdfa-claim-false" for finding in report["findings"])
    }
    failing = {pdf.name for pdf in pdfs if "-fail" in pdf.name}
    figures = [
        Figure("caught", len(failing & flagged), len(failing)),
        Figure("accused", len(flagged - failing), len(pdfs) - len(failing), is_error=True),
    ]
    return Score(figures, sorted(failing ^ flagged))
