"""A store as format version 1 wrote it. Every later release must open it whole."""

import shutil
from pathlib import Path

import inspector
from inspector.triage.review_agreement import agreements
from inspector.triage.store import Store


def test_version_1_keeps_its_results_sample_and_reviews(tmp_path):
    out = shutil.copytree(Path(__file__).parent.parent / "stored" / "triage-1", tmp_path / "out")
    results = list(inspector.triage([], out).results())
    assert [(result.path, result.verdict, result.duplicate_of) for result in results] == [
        ("/shelf/broken.pdf", "CORRUPT", None),
        ("/shelf/leftover.pdf", "SKIP", None),
        ("/shelf/scan.pdf", "OCR_REQUIRED", None),
        ("/shelf/twin.pdf", "SKIP", "/shelf/leftover.pdf"),
    ]
    with Store(out) as store:
        assert store.sample() == [results[2]]
        assert [(review.verdict, review.note) for review in store.reviews()] == [("SKIP", "只是插图")]
        assert {agreement.reviewed for agreement in agreements(store)} == {1}
