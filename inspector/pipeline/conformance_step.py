"""The step that validates a file's claims to PDF/A and PDF/UA. Only a file that makes one pays for pikepdf."""

from inspector.model.conformance import Conformance
from inspector.model.facts import Metadata
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf


def validate_claims(source: Source, settings: Settings, metadata: Metadata) -> dict[str, Conformance]:
    """By the standard's name in `Metadata.xmp`."""
    pdf, results = open_pdf(source, settings.limits), {}
    if claim := metadata.xmp.get("pdfa"):
        from inspector.pdf.pdfa.validate import validate_pdfa

        results["pdfa"] = validate_pdfa(pdf, claim)
    if "pdfua" in metadata.xmp:
        from inspector.pdf.pdfa.accessibility import validate_pdfua

        results["pdfua"] = validate_pdfua(pdf, metadata)
    return results
